// The 32 cells that start at a word's samples, worked on all at once: bit y belongs to cell y.
#include "compute/march/bits.glsl"
#include "compute/march/bricks.glsl"

layout(std430) restrict readonly buffer Signs {
    uint signs[];
};

// Which corners are inside. The components are at (x, z) = (0, 0), (1, 0), (0, 1) and (1, 1).
struct CellRow {
    uvec4 lower;
    uvec4 upper; // One sample further along y.
};

// Beyond the box it repeats the last word, and the masks below discard what that gives.
uvec4 load_four_words(Brick brick, ivec3 start) {
    ivec3 last = job.box_size - 1 - brick.origin;
    ivec3 near = min(start, last);
    ivec3 far = min(start + 1, last);
    return uvec4(signs[word_holding(brick, near)],
                 signs[word_holding(brick, ivec3(far.x, near.yz))],
                 signs[word_holding(brick, ivec3(near.xy, far.z))],
                 signs[word_holding(brick, ivec3(far.x, near.y, far.z))]);
}

CellRow load_cell_row(Brick brick, uint word) {
    uvec4 here = load_four_words(brick, word_start(word));
    uvec4 next = load_four_words(brick, word_start(word) + ivec3(0, word_length, 0));
    return CellRow(here, here >> 1 | next << word_length - 1);
}

// The bits of a word whose samples are still in the box when moved by `reach`.
uint bits_in_box(Brick brick, uint word, ivec3 reach) {
    ivec3 room = job.box_size - brick.origin - word_start(word) - reach;
    return room.x > 0 && room.z > 0 ? low_bits(room.y) : 0u;
}

// The crossed edges that run from the word's samples along +x, +y and +z.
uvec3 owned_edges(CellRow row, Brick brick, uint word) {
    return (row.lower.xxx ^ uvec3(row.lower.y, row.upper.x, row.lower.z)) &
           uvec3(bits_in_box(brick, word, ivec3(1, 0, 0)), bits_in_box(brick, word, ivec3(0, 1, 0)),
                 bits_in_box(brick, word, ivec3(0, 0, 1)));
}

// The cells that the surface passes through.
uint cut_cells(CellRow row, Brick brick, uint word) {
    uvec4 differs = (row.lower ^ row.lower.x) | (row.upper ^ row.lower.x);
    return (differs.x | differs.y | differs.z | differs.w) & bits_in_box(brick, word, ivec3(1));
}

uint inside_corners(CellRow row, int y) {
    uvec4 corners = ((row.lower >> y & 1u) | (row.upper >> y & 1u) << 2) << uvec4(0, 1, 4, 5);
    return corners.x | corners.y | corners.z | corners.w;
}
