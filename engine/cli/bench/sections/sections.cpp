#include "engine/cli/bench/sections/sections.hpp"

#include "engine/cli/bench/sections/frame_bench.hpp"
#include "engine/cli/bench/sections/prefix_sum_bench.hpp"
#include "engine/cli/bench/sections/sparse_bench.hpp"
#include "engine/cli/bench/sections/terrain_bench.hpp"
#include "engine/cli/bench/sections/world_bench.hpp"

namespace isomarch::bench {

std::span<const BenchSection> bench_sections() {
    static const std::vector<BenchSection> sections{
        {"prefix-sum", bench_prefix_sum}, {"terrain", bench_terrain},
        {"world", bench_world},           {"animation", bench_animation},
        {"resolution", bench_resolution}, {"frame", bench_frame, true}};
    return sections;
}

} // namespace isomarch::bench
