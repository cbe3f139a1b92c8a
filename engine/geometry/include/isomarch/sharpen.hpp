#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/field_probe.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/progress.hpp>

namespace isomarch {

/// Moves an extracted mesh's vertices onto the field's true surface, and adds vertices on its edges
/// and corners, which the gradients show. `grid` and `options` are those of the extraction, and the
/// inside is below unless they say otherwise.
///
/// The mesh stays welded and sound. Where that leaves no room for an edge, as between details finer
/// than a step, it stays bevelled. The result has a `Mesh::crease_angle` and no attributes, and
/// does not depend on the order of the vertices and triangles. Throws if a vertex is on no edge of
/// the grid.
[[nodiscard]] Mesh sharpen(Mesh mesh, const FieldProbe& field, const Grid& grid,
                           const ExtractOptions& options = {}, const Progress& progress = {});

/// The signed distance to a model, with the inside of `distance_field`. It keeps what it needs of
/// the model, and any thread may call it.
[[nodiscard]] FieldProbe distance_probe(const Mesh& model);

} // namespace isomarch
