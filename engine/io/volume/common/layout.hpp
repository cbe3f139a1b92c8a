#pragma once

#include "engine/io/volume/common/source.hpp"

namespace isomarch::io {

enum class Role { x, y, z, frame, channel };

struct Axis {
    Role role;
    std::int64_t length;
};

/// Where the samples of the chosen frame and channel lie in the array, in bytes.
struct Layout {
    SampleType type{};
    Int3 size{1, 1, 1};
    std::uint64_t start = 0;
    std::array<std::uint64_t, 3> strides{};
    std::uint64_t array_size = 0;

    std::uint64_t offset(const Int3& at) const {
        return start + at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2];
    }
    /// From the first to the last byte of a box.
    std::uint64_t extent(const Int3& box) const {
        return offset({box[0] - 1, box[1] - 1, box[2] - 1}) - start + size_of(type);
    }
    /// Whether a box is one run of bytes with x fastest.
    bool is_run(const Int3& box) const {
        std::uint64_t packed = size_of(type);
        for (int axis = 0; axis < 3; packed *= box[axis++])
            if (box[axis] > 1 && strides[axis] != packed)
                return false;
        return true;
    }
};

/// The product of the lengths of such axes.
std::int64_t count_of(Role role, const std::vector<Axis>& axes);

/// The bytes that a whole array takes. Throws if an axis is empty or the size absurd.
std::uint64_t byte_count(const std::vector<Axis>& axes, SampleType type);

/// Finds the frame and channel that `options` choose. `axes` run from fastest to slowest; a missing
/// one has length 1.
Layout lay_out(const std::vector<Axis>& axes, SampleType type, const ReadOptions& options);

} // namespace isomarch::io
