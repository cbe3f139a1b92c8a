#pragma once

#include "engine/cli/commands.hpp"

namespace isomarch::cli {

/// `isomarch bench --device cpu`, which needs no OpenGL.
void bench_on_cpu(const BenchCommand& command, std::vector<bench::Workload> workloads);

} // namespace isomarch::cli
