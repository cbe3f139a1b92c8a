#include "engine/cpu/vertices.hpp"

#include "engine/core/math.hpp"

#include <bit>
#include <memory>

namespace isomarch::cpu {
namespace {

/// Adds a word's crossed edges along an axis. `origin` is its first sample in the grid.
void list_edges(Word crossed, Word inside, glm::ivec3 origin, int axis, EdgeBatch& batch) {
    int i = batch.count;
    for (; crossed != 0; crossed &= crossed - 1, ++i) {
        const int bit = std::countr_zero(crossed);
        batch.start.set(i, origin + glm::ivec3(bit, 0, 0));
        batch.axis[i] = axis;
        batch.outward[i] = float(2 * int(inside >> bit & 1) - 1);
    }
    batch.count = i;
}

} // namespace

void write_vertices(const Signs& signs, std::span<const RowTally> starts, Rows rows,
                    const Volume& volume, double level, const StoreVertices& store) {
    const auto batch = std::make_unique_for_overwrite<EdgeBatch>();
    std::size_t first = starts[rows.first].vertices[0];
    const auto flush = [&] {
        read_samples(volume, level, *batch);
        place_vertices(*batch);
        store(*batch, first);
        first += batch->count;
        batch->count = 0;
    };

    for (std::size_t row = rows.first; row < rows.end; ++row) {
        const glm::ivec3 origin = to_glm(signs.box().origin) + to_glm(signs.start_of(row));
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t end =
                axis < 2 ? starts[row].vertices[axis + 1] : starts[row + 1].vertices[0];
            for (int word = 0; first + batch->count < end; ++word) {
                if (batch->count + word_length > batch_capacity)
                    flush();
                list_edges(signs.crossed_edges(row, word, axis), signs.corner(row, word, 0),
                           origin + glm::ivec3(word * word_length, 0, 0), axis, *batch);
            }
        }
    }
    flush();
}

} // namespace isomarch::cpu
