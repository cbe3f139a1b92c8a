#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

namespace isomarch {

/// The steps of `finish`, in the order that they run. A shell is one connected surface, and a
/// cavity is a closed shell that faces inward.
struct FinishOptions {
    /// Drops cavities and whatever lies inside them.
    bool fill_cavities = false;
    /// Keeps one shell alone: of those that are not cavities, the one with the most area.
    bool largest = false;
    /// Drops the shells, cavities too, that are shorter than this along every axis, in world units.
    double min_size = 0;
    /// Steps of Taubin smoothing, which takes off terraces and noise without shrinking the shape.
    /// Strands only a sample or two thick do get thinner. Open borders stay where they are, and so
    /// do shells of under 64 vertices, which would shrink away.
    int smooth = 0;
    /// The fraction of the triangles to keep, above 0 and at most 1. Shells, genus and open borders
    /// are kept whatever it is, and no collapse flips a triangle, or leaves more or thinner slivers
    /// than it found.
    double simplify = 1;
    Progress progress{};
};

struct FinishResult {
    Mesh mesh{};
    /// More triangles remain than `simplify` asked for, because no more could soundly go.
    bool stopped_short = false;
};

/// Makes an extracted mesh ready for use. Triangles are joined where they share vertex numbers.
///
/// A sound mesh stays sound: an oriented manifold with no triangle of zero area and no coinciding
/// vertices. Smoothing and simplifying may still push the two sides of a thin wall through each
/// other. After either, the normals and `Mesh::vertex_gap` are computed anew. Attributes stay with
/// their vertices, and blend where those merge; to have a volume's exact values, paint afterwards.
/// The result does not depend on the number of threads. Throws if an option is out of range or the
/// mesh is not finite.
FinishResult finish(Mesh mesh, const FinishOptions& options);

} // namespace isomarch
