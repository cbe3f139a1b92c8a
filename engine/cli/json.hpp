#pragma once

#include "engine/options/json.hpp"

#include <cstdio>

namespace isomarch::cli {

using flags::add_segment;
using flags::Json;
using flags::to_json;

inline void print_json(const Json& json) {
    std::puts(flags::as_text(json).c_str());
}

} // namespace isomarch::cli
