#include "engine/core/math.hpp"
#include "engine/io/files/decoder.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/formats.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace isomarch::io {
namespace {

/// The MRC2014 header. All that matters here is in 32-bit words.
struct MrcHeader {
    Int3 size; ///< Columns, rows and sections.
    std::int32_t mode;
    Int3 start;
    Int3 cell_steps;
    Float3 cell_lengths;
    Float3 cell_angles;
    Int3 cell_axes; ///< The one that columns, rows and sections each follow, from 1.
    Float3 statistics;
    std::int32_t space_group;
    std::uint32_t extended_header_size;
    std::array<std::int32_t, 14> extra;
    std::int32_t imod_stamp;
    std::int32_t imod_flags;
    std::array<std::int32_t, 9> more_extra;
    Float3 origin;
    std::array<std::int32_t, 204> stamps_and_labels;
};
static_assert(sizeof(MrcHeader) == 1024);

SampleType mrc_type(const MrcHeader& header) {
    constexpr std::int32_t imod = 1146047817;
    const bool unsigned_bytes = header.imod_stamp == imod && (header.imod_flags & 1) == 0;
    switch (header.mode) {
    case 0: return unsigned_bytes ? SampleType::uint8 : SampleType::int8;
    case 1: return SampleType::int16;
    case 2: return SampleType::float32;
    case 6: return SampleType::uint16;
    case 12: return SampleType::float16;
    default:
        fail(ErrorCode::unsupported, "its MRC mode is {}; only 0, 1, 2, 6 and 12 are read",
             header.mode);
    }
}

/// Unit vectors along the cell's edges, with a along x and b in the xy plane.
glm::dmat3 cell_directions(const Float3& angles) {
    glm::dvec3 cosine(0);
    for (int i = 0; i < 3; ++i)
        if (angles[i] != 90 && angles[i] != 0) // Zero means unset.
            cosine[i] = std::cos(glm::radians(double(angles[i])));
    const double sine = std::sqrt(1 - cosine[2] * cosine[2]);
    const double cx = cosine[1];
    const double cy = (cosine[0] - cosine[1] * cosine[2]) / sine;
    return {{1, 0, 0}, {cosine[2], sine, 0}, {cx, cy, std::sqrt(1 - cx * cx - cy * cy)}};
}

Affine to_world(const MrcHeader& header, bool has_cell) {
    constexpr Int3 in_order{1, 2, 3};
    const Int3 cell_axes = header.cell_axes == Int3{} ? in_order : header.cell_axes;
    if (!std::ranges::is_permutation(cell_axes, in_order))
        fail(ErrorCode::bad_data, "its axis order is {}, {}, {}, which is no order of 1, 2 and 3",
             cell_axes[0], cell_axes[1], cell_axes[2]);
    const glm::dmat3 directions = cell_directions(header.cell_angles);
    glm::dmat3 steps;
    for (int axis = 0; axis < 3; ++axis) {
        const int edge = cell_axes[axis] - 1;
        const int count = header.cell_steps[edge] > 0 ? header.cell_steps[edge] : header.size[axis];
        steps[axis] = directions[edge] * (has_cell ? double(header.cell_lengths[edge]) / count : 1);
    }
    glm::dmat4 matrix(steps);
    matrix[3] = {header.origin == Float3{} ? steps * glm::dvec3(to_glm(header.start))
                                           : glm::dvec3(to_glm(header.origin)),
                 1};
    return to_affine(matrix);
}

} // namespace

Source open_mrc(const Path& path, const ReadOptions& options) {
    MrcHeader header{};
    const std::string head = read_head(path, sizeof header);
    if (head.size() < sizeof header)
        fail(ErrorCode::bad_data, "truncated: it ends within the MRC header");
    std::memcpy(&header, head.data(), sizeof header);
    // The machine stamp is often wrong, but these numbers are small only in the right byte order.
    const bool swapped = std::uint32_t(header.mode | header.cell_axes[0]) > 0xffff;
    const ByteOrder order = swapped ? swapped_order : native_order;
    to_native(std::as_writable_bytes(std::span(&header, 1)), SampleType::int32, order);

    const auto [columns, rows, sections] = header.size;
    std::vector<Axis> axes{{Role::x, columns}, {Role::y, rows}, {Role::z, sections}};
    const bool is_volume_stack = header.space_group > 400 && header.space_group <= 630;
    if (const int depth = header.cell_steps[2];
        is_volume_stack && depth > 0 && sections % depth == 0) {
        axes[2].length = depth;
        axes.push_back({Role::frame, sections / depth});
    }
    const bool has_cell = header.cell_lengths != Float3{};
    return open_array(
        {.grid = {.to_world = to_world(header, has_cell)},
         .type = mrc_type(header),
         .units = has_cell ? "angstrom" : ""},
        axes, Storage::maybe_gzipped(path, sizeof header + header.extended_header_size, order),
        options);
}

} // namespace isomarch::io
