// Welding without a hash table. A word's vertices lie around its pivot: those on x edges go down
// from it, those on z edges go up, and those on y edges follow. So an edge's vertex is a count of
// bits away from an anchor, and the lowest x and z edges need nothing but the pivot.
#include "compute/march/cases.glsl"
#include "compute/march/listed_brick.glsl"
#include "compute/march/sign_words.glsl"

// Within the brick: the word's pivot in the low half, and its first triangle in the high half.
layout(std430) restrict readonly buffer WordFirsts {
    uint word_firsts[];
};

// The table has the brick's words, and a rim of those just beyond it in x and z.
const uint table_width = uint(brick_width + 1);
const uint table_words = table_width * uint(brick_depth + 1);
const uint rim_words = table_words - words_per_brick;

shared uint table_signs[table_words];
// The pivots, then those of the next words along y, then the first vertices on y edges.
shared uint table_anchors[3u * table_words];
// What each of a cell's edges adds to the cell's address.
shared uint edge_addresses[edges_per_cell];

uint table_slot(ivec3 place) {
    return uint(place.z) * table_width + uint(place.x);
}

// A slot, an axis and a y from 0 to 32. The addresses of two steps add up.
uint table_address(ivec3 place, uint axis) {
    return table_slot(place) << 8 | axis << 6 | uint(place.y);
}

// Within the box's mesh. It is arbitrary for a word beyond the box, or without crossed edges.
uint pivot_of(Brick brick, ivec3 start) {
    uvec3 hop = uvec3(start) / uvec3(brick_size);
    uint owner = brick.index + hop.x + job.box_bricks.x * (hop.y + job.box_bricks.y * hop.z);
    return brick_ranges[min(owner, job.box_count * job.bricks_per_box - 1u)].x +
           halves(word_firsts[word_index(brick, start)]).x;
}

void enter_word(Brick brick, ivec3 start) {
    uint slot = table_slot(start);
    CellRow row = load_cell_row(brick, start);
    uint pivot = pivot_of(brick, start);
    uint next_pivot = pivot_of(brick, start + ivec3(0, word_length, 0));
    table_signs[slot] = row.lower.x;
    table_anchors[slot] = pivot;
    table_anchors[table_words + slot] = next_pivot;
    table_anchors[2u * table_words + slot] = pivot + count_bits(owned_edges(row, brick, start).z);
}

// Needs a barrier before the table's use.
void fill_edge_table(Brick brick) {
    uint self = gl_LocalInvocationIndex;
    enter_word(brick, word_start(self));
    if (self < rim_words)
        enter_word(brick, self < table_width ? ivec3(self, 0, brick_depth)
                                             : ivec3(brick_width, 0, self - table_width));
    uint edge = words_per_brick - 1u - self; // The last invocations have the least to do.
    if (edge < edges_per_cell)
        edge_addresses[edge] = table_address(edge_start(edge), edge_axis(edge));
}

uint vertex_on_edge(uint cell_address, uint edge) {
    uint address = cell_address + edge_addresses[edge];
    uint slot = address >> 8;
    uint axis = address >> 6 & 3u;
    uint along_y = axis & 1u;
    uint far_ends = table_signs[slot + (axis == 0u ? 1u : axis / 2u * table_width)] >> along_y;
    uint below = bits_below(table_signs[slot] ^ far_ends, int(address & 31u));
    // Bits 5 and 6 are y = 32 and the y axis, which never come together.
    return table_anchors[(address >> 5 & 3u) * table_words + slot] + (axis == 0u ? ~below : below);
}
