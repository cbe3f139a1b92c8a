// The 32 cells that start at a word's samples, worked on all at once: bit y belongs to cell y.
#include "compute/march/common/bits.glsl"
#include "compute/march/scan/bricks.glsl"

// Which corners are inside. The components are at (x, z) = (0, 0), (1, 0), (0, 1) and (1, 1).
struct CellRow {
    uvec4 lower;
    uvec4 upper; // One sample further along y.
};

// From four words, and the next four along y.
CellRow cell_row(uvec4 here, uvec4 next) {
    return CellRow(here, here >> 1 | next << word_length - 1);
}

// The bits of the word at `start` whose samples are still in the box when moved by `reach`.
uint bits_in_box(Brick brick, ivec3 start, ivec3 reach) {
    ivec3 room = job.box_size - brick.origin - start - reach;
    return mix(0u, low_bits(room.y), min(room.x, room.z) > 0);
}

// Which of a word's cells, and of its edges along each axis, may have output.
#ifdef SKIP_MISSING
uint load_word(uint plane, Brick brick, ivec3 start);

uint kept_cells(Brick brick, ivec3 start) {
    return load_word(kept_cells_plane, brick, start);
}

uvec3 kept_edges(Brick brick, ivec3 start) {
    return uvec3(load_word(kept_edges_plane, brick, start),
                 load_word(kept_edges_plane + 1u, brick, start),
                 load_word(kept_edges_plane + 2u, brick, start));
}
#else
#define kept_cells(brick, start) ~0u
#define kept_edges(brick, start) uvec3(~0u)
#endif

// The crossed edges that run from the word's samples along +x, +y and +z.
uvec3 owned_edges(CellRow row, Brick brick, ivec3 start) {
    return (row.lower.xxx ^ uvec3(row.lower.y, row.upper.x, row.lower.z)) &
           kept_edges(brick, start) &
           uvec3(bits_in_box(brick, start, ivec3(1, 0, 0)),
                 bits_in_box(brick, start, ivec3(0, 1, 0)),
                 bits_in_box(brick, start, ivec3(0, 0, 1)));
}

// The cells that the surface passes through.
uint cut_cells(CellRow row, Brick brick, ivec3 start) {
    uvec4 differs = (row.lower ^ row.lower.x) | (row.upper ^ row.lower.x);
    return (differs.x | differs.y | differs.z | differs.w) & kept_cells(brick, start) &
           bits_in_box(brick, start, ivec3(1));
}

// A cell's lower and upper corner are neighbouring bits in one of the two: y and y + 1 of `lower`,
// or y - 1 and y of `upper`. See look_up_case for the result's order.
uint inside_corners(CellRow row, int y) {
    uvec4 pairs = mix(row.lower, row.upper, bvec4((y & 1) != 0)) >> (y & ~1) & 3u;
    return pairs.x + 4u * pairs.y + 16u * pairs.z + 64u * pairs.w;
}
