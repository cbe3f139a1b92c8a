#pragma once

#include <isomarch/volume.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace isomarch {

inline Region whole(const Grid& grid) {
    return {{}, grid.size};
}

/// The region with `margin` more samples on each side, as far as the grid has them.
Region grown(const Region& region, int margin, const Grid& grid);

Region shifted(const Region& region, const Int3& offset);

/// The region as the grid of `outer`, a box around it, numbers it.
Region within(const Region& region, const Region& outer);

/// Boxes of nearly equal size, at most `most`, that cover the region, with x running fastest. Each
/// shares `overlap` layers of samples with the next.
std::vector<Region> divide(const Region& region, const Int3& most, int overlap = 0);

/// All of a volume, as slabs of about `most_bytes`, and of at least one slice.
std::vector<Region> slabs_to_read(const VolumeInfo& info, std::uint64_t most_bytes = 16 << 20);

/// Copies a box of samples, each of `sample_size` bytes, into its place among those of a grid.
void paste(std::span<const std::byte> samples, std::size_t sample_size, const Region& box,
           std::span<std::byte> target, const Int3& target_size);

} // namespace isomarch
