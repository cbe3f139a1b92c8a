#pragma once

#include "compute/gl/scope.hpp"

// More of a context's state, for gl::Scope to put back.

namespace isomarch::render {

void set_enabled(gl::Scope& scope, GLenum capability, bool enabled);
/// For a capability of each draw buffer or viewport: sets the first one's.
void set_first_enabled(gl::Scope& scope, GLenum capability, bool enabled);
void set_polygon_mode(gl::Scope& scope, GLenum mode);
void set_depth_writes(gl::Scope& scope, bool enabled);
void bind_pipeline(gl::Scope& scope, GLuint pipeline);
void bind_vertex_array(gl::Scope& scope, GLuint vertex_array);

/// Lets writes through to depth and to the first draw buffer, and to no other.
void unmask(gl::Scope& scope);

/// Sets all that bears on a draw, except its framebuffer and viewport: filled triangles of both
/// sides, one clip distance and a depth test. Blending is off, and set up for lines.
void reset_rasterizer(gl::Scope& scope);

} // namespace isomarch::render
