#pragma once

#include "compute/gl/texture.hpp"
#include "compute/march/common/pipeline.hpp"

#include <isomarch/volume.hpp>

namespace isomarch {

/// How a field stores samples of a type. Those that do not fit a float become floats.
gl::TexelFormat texel_format(SampleType type);
/// How shaders read them, from our texture or from a host's.
march::SampleKind sample_kind(SampleType type, bool is_hosts);

/// The size of a host's texture, and the type that a shader sees in it. Throws if it cannot serve.
VolumeInfo describe_texture(const gl::Api& gl, GLuint texture);

} // namespace isomarch
