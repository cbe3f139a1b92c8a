// Reads what the signs pass wrote.
#include "compute/march/scan/cell_row.glsl"

layout(std430) restrict readonly buffer Signs {
    uint signs[];
};

uvec4 load_four_words(uint first) {
    uint behind = first + job.words_per_row;
    return uvec4(signs[first], signs[first + 1u], signs[behind], signs[behind + 1u]);
}

// Beyond the box this reads other words, and the row's masks discard what that gives.
CellRow load_cell_row(Brick brick, ivec3 start) {
    uint first = word_index(brick, start);
    return cell_row(load_four_words(first), load_four_words(first + job.words_per_layer));
}
