#include "engine/io/mesh/arrays.hpp"

#include "compute/base/fail.hpp"
#include "engine/io/mesh/binary.hpp"

#include <algorithm>

namespace isomarch::io {

void ArrayEncoder::add(const Mesh& piece) {
    if (out.vertex_count >> 31 != 0)
        fail(ErrorCode::too_large, "this format holds fewer than 2^31 vertices; write PLY");
    append(positions, float_positions(piece, out));
    std::vector<Triangle> numbered(piece.triangles.size());
    std::ranges::transform(piece.triangles, numbered.begin(),
                           [&](const Triangle& triangle) { return out.in_file(triangle); });
    append(triangles, numbered);
    for (std::size_t i = 0; i < attributes.size() && !piece.positions.empty(); ++i)
        append(attributes[i], piece.attributes[i].values);
}

} // namespace isomarch::io
