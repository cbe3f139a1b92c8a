#pragma once

#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/sharp/true_surface.hpp"

#include <map>

namespace isomarch {

/// How many faces of the shape hold a vertex in its place.
enum class Feature : std::uint8_t { face, edge, corner };

/// A mesh that has been cut along the shape's edges. The uncut one's vertices come first.
struct CutMesh {
    Mesh mesh;
    /// For each vertex.
    std::vector<Feature> features;
    /// For each triangle: the one that it was cut from, and the vertex whose tangent plane it is
    /// in.
    std::vector<std::uint32_t> origins;
    std::vector<std::uint32_t> owners;
};

/// A gradient that is taken right on an edge is a blend of two faces'. This gives such a vertex the
/// plane of a neighbour that is well within one of them.
void unblend_planes(const Mesh& mesh, std::vector<SurfacePoint>& points, double step);

/// Where the tangent planes of neighbouring vertices meet at an angle. A side of a triangle that
/// crosses an edge of the shape has a point on that, and a triangle with three such sides a corner.
class Features {
public:
    /// Refers to the mesh, and to its vertices' tangent planes.
    Features(const Mesh& mesh, const std::vector<SurfacePoint>& points, const TrueSurface& surface);

    /// Those of all vertices that `cut` may add, which are numbered on from the mesh's.
    const std::vector<glm::dvec3>& positions() const { return positions_; }
    /// It cuts no side at a vertex that is `spared`.
    CutMesh cut(const std::vector<bool>& spared) const;

private:
    /// A triangle's new vertices: one on the side after each corner, and one within. Any may be
    /// `none`.
    struct Cuts {
        Triangle on_sides;
        std::uint32_t within;
    };

    void refine(const TrueSurface& surface);
    void add_pieces(std::uint32_t origin, const Cuts& cuts, CutMesh& cut) const;

    const Mesh& mesh_;
    const std::vector<SurfacePoint>& points_;
    std::vector<glm::dvec3> positions_;
    std::vector<Feature> features_;
    /// The vertices whose planes meet at each of those. The last is `none` for a point on an edge.
    std::vector<Triangle> sources_;
    std::map<std::uint32_t, Cuts> cuts_;
};

/// A triangle's least height over its longest side, as seen from along `normal`, and negative if it
/// faces away.
double signed_stoutness(const Facet& facet, const glm::dvec3& normal);

} // namespace isomarch
