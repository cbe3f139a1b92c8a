#pragma once

#include "engine/bindings/c/handles.hpp"

#include <isomarch/mesh_file.hpp>

// Between C's structs and ours. Those that have a size are read by the rules for that.

namespace isomarch::c {

Region from_c(const isomarch_region& region);
Bounds from_c(const isomarch_bounds& bounds);
isomarch_region to_c(const Region& region);
isomarch_bounds to_c(const Bounds& bounds);
void copy_affine(const Affine& affine, std::span<double, 12> rows);

Space space_from(isomarch_space space);
SampleType type_from(isomarch_sample_type type);

VolumeInfo from_c(const isomarch_volume_info* given);
/// The same without a size and a type.
TextureOptions placement_from(const isomarch_volume_info* given);
/// It points into `info`.
isomarch_volume_info to_c(const VolumeInfo& info);
/// A volume of the caller's samples, in place.
Volume view_of(const VolumeInfo& info, const void* samples);

ExtractOptions from_c(const isomarch_extract_options* given);

MeshPart from_c(const isomarch_part& part);
/// It points into `part`.
isomarch_part to_c(const MeshPart& part);

BufferSlice from_c(const isomarch_buffer_slice& slice, Backend backend);
std::vector<ShaderResource> from_c(const isomarch_resource* first, std::size_t count,
                                   Backend backend);

isomarch_buffers to_c(const MeshBuffers& buffers);

} // namespace isomarch::c
