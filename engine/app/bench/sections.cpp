#include "engine/app/bench/sections.hpp"

namespace isomarch::app {

std::span<const BenchSection> bench_sections() {
    static const std::vector<BenchSection> sections{};
    return sections;
}

} // namespace isomarch::app
