#include "engine/io/mesh/binary.hpp"

#include "compute/base/fail.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch::io {
namespace {

template <typename T>
std::size_t count_distinct(std::vector<T> values) {
    std::ranges::sort(values);
    return values.size() - std::ranges::unique(values).size();
}

} // namespace

std::vector<Float3> float_positions(const Mesh& piece, Export& out) {
    using Limits = std::numeric_limits<float>;
    std::vector<Float3> positions;
    positions.reserve(piece.positions.size());
    double reach = Limits::min();
    for (const Double3& world : piece.positions) {
        const auto [x, y, z] = out.place(world);
        reach = std::max({reach, std::abs(x), std::abs(y), std::abs(z)});
        if (reach > Limits::max())
            fail(ErrorCode::too_large,
                 "a coordinate of {:g} is beyond a 32-bit float; use `WriteOptions::scale`, or "
                 "write OBJ",
                 reach);
        positions.push_back({float(x), float(y), float(z)});
    }
    // Sorting is needed only where the floats are too coarse for the mesh's finest detail.
    if (2 * reach * Limits::epsilon() >= piece.vertex_gap * out.options.scale)
        if (const std::size_t kept = count_distinct(positions); kept < positions.size())
            out.report.merged_vertices += count_distinct(piece.positions) - kept;
    return positions;
}

} // namespace isomarch::io
