#include "engine/bindings/c/convert.hpp"

#include "engine/core/validate.hpp"
#include "engine/core/volume/samples.hpp"

#include <bit>

namespace isomarch::c {
namespace {

Side side_from(isomarch_side side) {
    return choice(side, std::array{Side::above, Side::below}, "inside", ISOMARCH_SIDE_ABOVE);
}

isomarch_attribute attribute_of(const AttributeLayout& layout) {
    return {layout.buffer, layout.offset,     std::uint32_t(layout.stride),
            layout.type,   layout.components, int(layout.normalized)};
}

} // namespace

Region from_c(const isomarch_region& region) {
    return std::bit_cast<Region>(region);
}

Bounds from_c(const isomarch_bounds& bounds) {
    return std::bit_cast<Bounds>(bounds);
}

isomarch_region to_c(const Region& region) {
    return std::bit_cast<isomarch_region>(region);
}

isomarch_bounds to_c(const Bounds& bounds) {
    return std::bit_cast<isomarch_bounds>(bounds);
}

void copy_affine(const Affine& affine, std::span<double, 12> rows) {
    std::ranges::copy(std::bit_cast<std::array<double, 12>>(affine), rows.begin());
}

Space space_from(isomarch_space space) {
    return choice(space, std::array{Space::unknown, Space::ras, Space::lps, Space::las}, "space");
}

SampleType type_from(isomarch_sample_type type) {
    return choice(type, all_sample_types, "type", ISOMARCH_SAMPLE_BOOLEAN);
}

TextureOptions placement_from(const isomarch_volume_info* given) {
    const auto info = read_struct(given, "info");
    const auto rows = std::to_array(info.to_world);
    return {rows == decltype(rows){} ? Affine() : std::bit_cast<Affine>(rows),
            or_default(info.slope, 1), info.intercept,
            side_from(or_default(info.inside, ISOMARCH_SIDE_ABOVE))};
}

VolumeInfo from_c(const isomarch_volume_info* given) {
    const auto info = read_struct(&required(given, "info"), "info");
    const TextureOptions placement = placement_from(given);
    VolumeInfo ours{.grid = {triple(info.size), placement.to_world},
                    .type = type_from(info.type),
                    .slope = placement.slope,
                    .intercept = placement.intercept,
                    .inside = placement.inside,
                    .units = text_of(info.units),
                    .space = space_from(info.space)};
    validate(ours);
    return ours;
}

isomarch_volume_info to_c(const VolumeInfo& info) {
    isomarch_volume_info theirs{.type = ISOMARCH_SAMPLE_BOOLEAN + int(info.type),
                                .slope = info.slope,
                                .intercept = info.intercept,
                                .inside = ISOMARCH_SIDE_ABOVE + int(info.inside),
                                .space = int(info.space),
                                .units = info.units.c_str()};
    std::ranges::copy(info.grid.size, theirs.size);
    copy_affine(info.grid.to_world, theirs.to_world);
    return theirs;
}

Volume view_of(const VolumeInfo& info, const void* samples) {
    return Volume::view(info,
                        items(static_cast<const std::byte*>(samples), byte_count(info), "samples"));
}

ExtractOptions from_c(const isomarch_extract_options* given) {
    const auto options = read_struct(given, "options");
    const Region region = from_c(options.region);
    return {options.level,
            options.inside == 0 ? std::nullopt : std::optional(side_from(options.inside)),
            options.cap != 0,
            region == Region{} ? std::nullopt : std::optional(region),
            choice(options.mode, std::array{ExtractMode::exact, ExtractMode::per_frame}, "mode"),
            choice(options.missing, std::array{Missing::outside, Missing::skip}, "missing")};
}

MeshPart from_c(const isomarch_part& part) {
    return {text_of(part.name), part.color ? triple(part.color) : MeshPart().color, part.label,
            or_default(part.opacity, 1)};
}

isomarch_part to_c(const MeshPart& part) {
    return {.name = part.name.c_str(),
            .label = part.label,
            .color = part.color.data(),
            .opacity = part.opacity};
}

BufferSlice from_c(const isomarch_buffer_slice& slice, Backend backend) {
    if (backend == Backend::vulkan)
        return {0, slice.offset, slice.size, slice.buffer};
    return {unsigned(slice.buffer), slice.offset, slice.size};
}

std::vector<ShaderResource> from_c(const isomarch_resource* first, std::size_t count,
                                   Backend backend) {
    std::vector<ShaderResource> resources;
    for (const isomarch_resource& given : read_structs(first, count, "resources")) {
        ShaderResource& ours = resources.emplace_back(
            ShaderResource{&required(given.name, "name"), from_c(given.buffer, backend)});
        if (backend == Backend::vulkan) {
            ours.vulkan_view = given.texture;
            ours.vulkan_sampler = given.sampler;
            ours.vulkan_layout = given.vulkan_layout;
        } else {
            ours.texture = unsigned(given.texture);
            ours.sampler = unsigned(given.sampler);
        }
    }
    return resources;
}

isomarch_buffers to_c(const MeshBuffers& buffers) {
    return {.generation = buffers.generation,
            .index_buffer = buffers.index_buffer,
            .command_buffer = buffers.command_buffer,
            .command_offset = buffers.command_offset,
            .command_count = std::uint32_t(buffers.command_count),
            .command_stride = std::uint32_t(buffers.command_stride),
            .position = attribute_of(buffers.position),
            .normal = attribute_of(buffers.normal),
            .color = attribute_of(buffers.color),
            .value = attribute_of(buffers.value),
            .chunk_origin = attribute_of(buffers.chunk_origin),
            .material_indices = attribute_of(buffers.material_indices),
            .material_weights = attribute_of(buffers.material_weights)};
}

} // namespace isomarch::c
