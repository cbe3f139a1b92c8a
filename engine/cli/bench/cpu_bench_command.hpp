#pragma once

#include "engine/cli/commands.hpp"

namespace isomarch::cli {

/// `isomarch bench --device cpu`, which needs no OpenGL.
void bench_on_cpu(const BenchCommand& command, std::vector<app::Workload> workloads);

} // namespace isomarch::cli
