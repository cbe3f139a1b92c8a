#pragma once

#include "engine/core/color_bytes.hpp"

#include <span>

namespace isomarch::jobs {

/// Hands out colours that all differ, and differ clearly from those of a part's neighbours.
class Palette {
public:
    ColorBytes next(std::span<const ColorBytes> neighbours);

private:
    int handed_out_ = 0;
};

} // namespace isomarch::jobs
