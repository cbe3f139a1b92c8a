#include "engine/terrain/meshes/chunk_source.hpp"

#include "engine/core/volume/level.hpp"

#include <algorithm>

namespace isomarch::terrain {

namespace {

/// Within what the pipeline can bind as its working memory, and stack in one dispatch.
std::size_t largest_batch(const gpu::Device& device) {
    constexpr std::size_t working_bytes_per_chunk = 128 << 10;
    constexpr std::size_t most_in_a_dispatch = 8192;
    return std::min(device.limits.storage_block_bytes / working_bytes_per_chunk,
                    most_in_a_dispatch);
}

} // namespace

ChunkSource::ChunkSource(gpu::Device& device, std::size_t wanted_batch_size)
    : batch_size_(std::min(wanted_batch_size, largest_batch(device))),
      pipeline_(march::make_pipeline(device, Method::scan)) {}

march::Source ChunkSource::source_in(const Atlas& atlas, std::span<const march::Box> boxes) {
    return {.texture = &atlas.texture(),
            .kind = march::SampleKind::float_bits,
            .field_size = atlas.size(),
            .threshold = threshold_for({}, 0, Side::below),
            .box_size = ivec3(chunk_size + 1),
            .boxes = boxes};
}

} // namespace isomarch::terrain
