#pragma once

#include <isomarch/extract_options.hpp>

namespace isomarch::test {

struct Job {
    Volume volume;
    ExtractOptions options;
};

/// A small volume of any type, scaling and affine, with samples on the level and, if they are
/// floats, NaN and infinities. One side is near a multiple of the word length. There is no region.
Job random_job(unsigned seed);

/// Any box of the grid's samples, thin ones too.
Region random_region(const Grid& grid, unsigned seed);

} // namespace isomarch::test
