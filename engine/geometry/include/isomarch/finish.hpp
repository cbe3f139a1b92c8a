#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

#include <vector>

namespace isomarch {

/// A round hole from the point of the surface that is nearest to `place`, the shortest way to a
/// cavity.
struct Drain {
    Double3 place{};
    double diameter = 0;
};

/// The steps of `finish`, which run in this order, but for hollowing. A shell is one connected
/// surface, and a cavity is a closed shell that faces inward.
struct FinishOptions {
    /// Drops cavities and whatever lies inside them.
    bool fill_cavities = false;
    /// Keeps one shell alone: of those that are not cavities, the one with the most area.
    bool largest = false;
    /// Drops the shells, cavities too, that are shorter than this along every axis, in world units.
    double min_size = 0;
    /// Steps of Taubin smoothing, at most 10,000, which takes off terraces and noise. Each closed
    /// shell keeps its volume, though strands only a sample or two thick get thinner. Open borders
    /// stay where they are, and so do shells of under 64 vertices, which would shrink away.
    int smooth = 0;
    /// The fraction of the triangles to keep, above 0 and at most 1. Shells, genus and open borders
    /// are kept whatever it is, and no collapse flips a triangle, or leaves more or thinner slivers
    /// than it found.
    double simplify = 1;
    Progress progress{};
    /// Above 0, simplifying keeps each point of the surface within this distance of the surface
    /// before, and the other way round. It then goes as far as it can, or to `simplify` if that is
    /// below 1.
    double tolerance = 0;
    /// Above 0, takes out all that is deeper than this below a closed mesh's surface, before
    /// smoothing. It drops the attributes.
    double hollow = 0;
    /// With any, the surface is meshed anew from its distances, about as finely as it was.
    std::vector<Drain> drains{};
};

struct FinishResult {
    Mesh mesh{};
    /// More triangles remain than `simplify` asked for, because no more could soundly go.
    bool stopped_short = false;
    /// With a tolerance: the greatest such distance, overstated by at most 3% of it or a thousandth
    /// of an edge.
    double deviation = 0;
    /// Hollowing found nothing deep enough to take out.
    bool stayed_solid = false;
};

/// Makes an extracted mesh ready for use. Triangles are joined where they share vertex numbers.
///
/// A sound mesh stays sound: an oriented manifold with no triangle of zero area, no coinciding
/// vertices and no triangles that cross. Where a mesh already crosses itself, those triangles may
/// stay as they are. After smoothing or simplifying, the normals and `Mesh::vertex_gap` are
/// computed anew. Attributes stay with their vertices, and blend where those merge; to have a
/// volume's exact values, paint afterwards. The result does not depend on the number of threads.
/// Throws if an option is out of range or the mesh is not finite.
FinishResult finish(Mesh mesh, const FinishOptions& options);

} // namespace isomarch
