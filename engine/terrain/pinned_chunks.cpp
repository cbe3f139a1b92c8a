#include "engine/terrain/pinned_chunks.hpp"

#include <isomarch/error.hpp>

#include <algorithm>

namespace isomarch::terrain {

std::size_t PinnedChunks::admit(std::span<const ChunkKey> chunks) {
    try {
        store_.pin(chunks);
    } catch (const Error& error) {
        if (error.code() != ErrorCode::too_large || store_.atlas().free_count() == 0)
            throw;
        chunks = chunks.first(std::min(chunks.size(), store_.atlas().free_count()));
        store_.pin(chunks);
    }
    return chunks.size();
}

void PinnedChunks::mesh(std::span<const ChunkKey> chunks, std::span<march::Box> boxes,
                        const march::Target& target) {
    for (std::size_t box = 0; box < boxes.size(); ++box)
        boxes[box].origin = boxes[box].zero =
            store_.texel_of(chunks[box], owned_samples(chunks[box]).first);
    pipeline().run(source_in(store_.atlas(), boxes), target);
}

} // namespace isomarch::terrain
