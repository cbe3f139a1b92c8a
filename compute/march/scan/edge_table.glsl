// Welding without a hash table: an edge's vertex is the first one of its word and axis, plus the
// crossed edges below it there. The table has both, for a brick's words and those just beyond.
#include "compute/march/common/cases.glsl"
#include "compute/march/scan/brick_list.glsl"
#include "compute/march/scan/sign_words.glsl"

// A word has a slot in the planes x, z and y. Two more planes have the first x and z vertex of the
// next word along y, which is where an address lands when its y carries.
shared uint slot_edges[3u * table_words];
shared uint slot_firsts[5u * table_words];

uint slot_of(ivec3 start) {
    return uint(start.z) * table_width + uint(start.x);
}

// The brick's own words come first, and then the rim. A subgroup's words lie in two rows of 16,
// since neighbours have about as many cells.
ivec3 table_word_start(uint word) {
    uint in_rim = min(word, table_words - 1u) - words_per_brick;
    return word < words_per_brick ? ivec3(word % 16u + word / 128u * 16u, 0, word / 16u % 8u)
           : in_rim < table_width ? ivec3(in_rim, 0, brick_depth)
                                  : ivec3(brick_width, 0, in_rim - table_width);
}

// The word may be in a neighbouring brick. Beyond the box, or without crossed edges, it is
// arbitrary.
uint first_vertex(Brick brick, ivec3 start) {
    uvec3 hop = uvec3(start) / uvec3(brick_size);
    uint owner = brick.index + hop.x + job.box_bricks.x * (hop.y + job.box_bricks.y * hop.z);
    return bricks[owner].first.x + halves(word_firsts[word_index(brick, start)]).x;
}

void enter_word(Brick brick, ivec3 start, CellRow row) {
    ivec3 next = start + ivec3(0, word_length, 0);
    CellRow next_row = cell_row(load_four_words(word_index(brick, next)), uvec4(0));
    uvec2 first_x = uvec2(first_vertex(brick, start), first_vertex(brick, next));
    uvec3 edges = owned_edges(row, brick, start);
    uvec2 first_z = first_x + uvec2(bitCount(uvec2(edges.x, owned_edges(next_row, brick, next).x)));

    uint slot = slot_of(start);
    slot_edges[slot] = edges.x;
    slot_edges[slot + table_words] = edges.z;
    slot_edges[slot + 2u * table_words] = edges.y;
    slot_firsts[slot] = first_x.x;
    slot_firsts[slot + table_words] = first_z.x;
    slot_firsts[slot + 2u * table_words] = first_z.x + count_bits(edges.z);
    slot_firsts[slot + 3u * table_words] = first_x.y;
    slot_firsts[slot + 4u * table_words] = first_z.y;
}

uint cell_address(ivec3 start, int y) {
    return slot_of(start) << address_y_bits | uint(y);
}

uint vertex_at(uint address) {
    uint slot = address >> address_y_bits;
    uint carry = address / uint(word_length) & 1u;
    return slot_firsts[slot + carry * 3u * table_words] +
           bits_below(slot_edges[slot], int(address % uint(word_length)));
}

// `triangle` is its number in the cell, plus max_triangles_per_cell for each case before the
// cell's.
uvec3 welded_triangle(uint cell, uint triangle) {
    uvec2 steps = corner_addresses[max_triangles_per_cell * job.first_case + triangle];
    uvec3 addresses = cell + uvec3(halves(steps.x), steps.y);
    return uvec3(vertex_at(addresses.x), vertex_at(addresses.y), vertex_at(addresses.z));
}
