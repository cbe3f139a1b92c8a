#pragma once

#include "engine/io/volume/common/array.hpp"

namespace isomarch::io {

struct Part {
    Path file;
    Source source;
};

/// Joins at least one part along z, in the place of the first. Throws if they differ in width,
/// height or type. Parts that are scaled differently become 64-bit floats.
Source stack(std::vector<Part> parts);

/// A box of a source as values, after slope and intercept.
std::vector<double> read_values(const Source& source, const Region& box);

} // namespace isomarch::io
