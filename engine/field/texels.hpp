#pragma once

#include "compute/march/common/source.hpp"

#include <isomarch/sample_type.hpp>

namespace isomarch {

/// How our own textures store samples of a type. Those that do not fit a float become floats.
gpu::Texel texel_for(SampleType type);
/// The type that shaders see in a host's texture.
SampleType sample_type_in(gpu::Texel texel);
/// How shaders read samples of a type, from our texture or from what is a host's.
march::SampleKind sample_kind(SampleType type, bool is_hosts);

} // namespace isomarch
