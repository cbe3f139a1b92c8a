#pragma once

#include <string>
#include <utility>
#include <vector>

namespace isomarch::bench {

/// One line of a benchmark section: what was measured, and numbers under their JSON keys, which end
/// in their unit, such as `gpu_ms`.
struct Figures {
    std::string name;
    std::vector<std::pair<std::string, double>> values;
};

} // namespace isomarch::bench
