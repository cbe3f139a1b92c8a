#include "engine/terrain/world/workbench.hpp"

#include "engine/terrain/world/seams/count_seams.comp.hpp"
#include "engine/terrain/world/seams/finish_chunks.comp.hpp"
#include "engine/terrain/world/seams/thin_out.comp.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

#include "engine/terrain/world/seams/layout.glsl"

static_assert(2 * blocks_per_edge == chunk_size && coarse_offset == padded_size);

constexpr int coarse_size = padded_size - blocks_per_edge;
constexpr ivec3 slot_size(padded_size, padded_size, padded_size + coarse_size);

Atlas make_slots(gpu::Device& device, std::size_t count) {
    Atlas slots(device, slot_size);
    slots.reserve(count);
    return slots;
}

uint tag_of(const ChunkKey& chunk) {
    const ivec3 outward = chunk.index & 1;
    return uint(chunk.level) | uint(outward.x + 2 * outward.y + 4 * outward.z) << tag_octant_shift |
           chunk.seams << tag_seams_shift;
}

} // namespace

Block coarse_samples(const ChunkKey& chunk) {
    const ivec3 first = chunk.index * blocks_per_edge - apron_before;
    return {first, first + coarse_size, chunk.level + 1};
}

std::vector<ChunkKey> finer_chunks_seeing(const Block& samples) {
    constexpr int apron_after = coarse_size - blocks_per_edge - apron_before;
    return chunks_owning(
        {2 * (samples.first - apron_after), 2 * (samples.end + apron_before), samples.level - 1});
}

Workbench::Workbench(gpu::Device& device, SampleStore& store, std::size_t batch)
    : ChunkSource(device, batch), store_(store), slots_(make_slots(device, batch_size())),
      thin_out_(gpu::compute_program(device, "thin_out", shaders::thin_out_comp)),
      count_seams_(program_for_slots(device, "count_seams", shaders::count_seams_comp)),
      finish_chunks_(program_for_slots(device, "finish_chunks", shaders::finish_chunks_comp)) {}

const gpu::Program& Workbench::program_for_slots(gpu::Device& device, std::string_view name,
                                                 std::string_view text) const {
    return march::program_for_samples(device, name, text, source_in(slots_, {}));
}

std::size_t Workbench::most_bytes() const {
    return slots_.bytes() + batch_size() * (bytes_per_chunk - float_bytes(slot_size));
}

void Workbench::mesh(std::span<const ChunkKey> chunks, std::span<march::Box> boxes,
                     const march::Target& target) {
    std::vector<Gathering> gatherings;
    for (uint slot = 0; slot < chunks.size(); ++slot) {
        const ChunkKey& chunk = chunks[slot];
        const ivec3 texel = slots_.first_texel(slot);
        boxes[slot].origin = boxes[slot].zero = texel + apron_before;
        boxes[slot].tag = tag_of(chunk);
        gatherings.push_back({padded_samples(chunk), texel});
        if (chunk.seams != 0)
            gatherings.push_back({coarse_samples(chunk), texel + ivec3(0, 0, coarse_offset)});
    }
    store_.gather(gatherings, slots_.texture());

    box_count_ = chunks.size();
    has_seams_ = gatherings.size() > chunks.size();
    materials_ = target.extras;
    march::Source source = source_in(slots_, boxes);
    source.skips_missing = has_seams_;
    source.addition = this;
    pipeline().run(source, target);
}

void Workbench::count(gpu::Commands& commands) const {
    if (!has_seams_)
        return;
    constexpr uint layers = 3 * 4;
    commands.bind_image(0, slots_.texture());
    commands.barrier(gpu::Use::image);
    commands.dispatch(thin_out_,
                      thin_out_.groups_covering({padded_size * padded_size, layers, box_count_}));
    commands.barrier(gpu::Use::sampling);
    commands.dispatch(count_seams_, {box_count_, 1, 1});
}

void Workbench::write(gpu::Commands& commands) const {
    commands.provide({{"Materials", materials_}});
    commands.dispatch(finish_chunks_, {box_count_, 1 + dressing_groups, 1});
}

} // namespace isomarch::terrain
