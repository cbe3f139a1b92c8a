#pragma once

#include "engine/cli/bench/extraction_bench.hpp"
#include "engine/cli/bench/figures.hpp"
#include "engine/cli/json.hpp"

namespace isomarch::cli {

std::string to_text(const bench::WorkloadResult& result);
Json to_json(const bench::WorkloadResult& result);

std::string to_text(const std::vector<bench::Figures>& section);
Json to_json(const std::vector<bench::Figures>& section);

} // namespace isomarch::cli
