// Reads the signs that the count pass has stored.
#include "compute/march/scan/cell_row.glsl"

// The passes that write there define this as empty.
#ifndef SIGNS_ACCESS
#define SIGNS_ACCESS readonly
#endif

layout(std430) restrict SIGNS_ACCESS buffer Signs {
    uint signs[];
};

uint load_word(uint plane, Brick brick, ivec3 start) {
    return signs[plane * job.words_per_plane + word_index(brick, start)];
}

uvec4 load_four_words(uint first) {
    uint behind = first + job.words_per_row;
    return uvec4(signs[first], signs[first + 1u], signs[behind], signs[behind + 1u]);
}

// Beyond the box this reads other words, and the row's masks discard what that gives.
CellRow load_cell_row(uint plane, Brick brick, ivec3 start) {
    uint first = plane * job.words_per_plane + word_index(brick, start);
    return cell_row(load_four_words(first), load_four_words(first + job.words_per_layer));
}

CellRow load_cell_row(Brick brick, ivec3 start) {
    return load_cell_row(0u, brick, start);
}
