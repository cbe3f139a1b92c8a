#pragma once

#include <isomarch/finish.hpp>

namespace isomarch {

/// Takes the options' steps `hollow` and `drains`, on a mesh that has triangles. `edge` is a
/// typical one of them. Returns false, and leaves the mesh, if it is nowhere thick enough.
bool hollow_out(Mesh& mesh, const FinishOptions& options, double edge);

} // namespace isomarch
