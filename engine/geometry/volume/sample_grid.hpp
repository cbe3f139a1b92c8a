#pragma once

#include <isomarch/volume.hpp>

#include "engine/core/math.hpp"
#include "engine/core/volume/samples.hpp"

#include <utility>
#include <vector>

namespace isomarch {

/// Samples that are still being written, and become a Volume without a copy. They start as zero.
template <typename T>
class SampleGrid {
public:
    explicit SampleGrid(const Grid& grid) : grid_(grid), bytes_(grid.sample_count() * sizeof(T)) {}

    const Grid& grid() const { return grid_; }
    glm::ivec3 size() const { return to_glm(grid_.size); }
    T* data() { return reinterpret_cast<T*>(bytes_.data()); }
    const T* data() const { return reinterpret_cast<const T*>(bytes_.data()); }
    T& operator[](const glm::ivec3& at) { return data()[index(at)]; }
    const T& operator[](const glm::ivec3& at) const { return data()[index(at)]; }

    /// It takes the units and frame of `source`.
    Volume to_volume(Side inside, VolumeInfo source = {}) && {
        source.grid = grid_;
        return {derived_from(source, sample_type_of<T>(), inside), std::move(bytes_)};
    }

private:
    std::size_t index(const glm::ivec3& at) const {
        return (std::size_t(at.z) * grid_.size[1] + at.y) * grid_.size[0] + at.x;
    }

    Grid grid_;
    std::vector<std::byte> bytes_;
};

} // namespace isomarch
