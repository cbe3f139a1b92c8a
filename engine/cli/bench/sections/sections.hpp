#pragma once

#include "engine/cli/bench/figures.hpp"
#include "engine/jobs/timing.hpp"

#include <span>
#include <string_view>

namespace isomarch::bench {

/// A part of the benchmark beside the extraction workloads.
struct BenchSection {
    std::string_view name;
    std::vector<Figures> (*run)(const Context&, const jobs::TimingOptions&);
    /// Whether it uses the renderer, and so needs OpenGL.
    bool draws = false;
};

std::span<const BenchSection> bench_sections();

} // namespace isomarch::bench
