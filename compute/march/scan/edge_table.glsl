// Welding without a hash table: an edge's vertex is the first one of its word and axis, plus the
// crossed edges below it there. The table has both, for a brick's words and those just beyond.
#include "compute/march/common/cases.glsl"
#include "compute/march/scan/sign_words.glsl"
#include "compute/march/scan/word_firsts.glsl"

const uint table_width = uint(brick_width + 1);
const uint table_words = table_width * uint(brick_depth + 1);

// Each word has a slot for each axis. After a slot's first vertex comes that of the next word
// along y, which is where an address lands when its y carries.
shared uint slot_edges[3u * table_words];
shared uint slot_firsts[2u * 3u * table_words];
// What each of a cell's edges adds to the cell's address.
shared uint edge_addresses[edges_per_cell];

uint slot_of(ivec3 place, uint axis) {
    return 3u * (uint(place.z) * table_width + uint(place.x)) + axis;
}

// A slot, and in the low six bits a y from 0 to 32. The addresses of two steps add up.
uint address_of(ivec3 place, uint axis) {
    return slot_of(place, axis) << 6 | uint(place.y);
}

// The brick's own words come first, and then the rim.
ivec3 table_word_start(uint word) {
    uint in_rim = word - words_per_brick;
    return word < words_per_brick ? word_start(word)
           : in_rim < table_width ? ivec3(in_rim, 0, brick_depth)
                                  : ivec3(brick_width, 0, in_rim - table_width);
}

// The first vertex of the brick that holds the word, which may be a neighbour.
uint brick_first_vertex(Brick brick, ivec3 start) {
    uvec3 hop = uvec3(start) / uvec3(brick_size);
    uint owner = brick.index + hop.x + job.box_bricks.x * (hop.y + job.box_bricks.y * hop.z);
    return brick_ranges[min(owner, job.box_count * job.bricks_per_box - 1u)].x;
}

void enter_slot(uint slot, uint edges, uint first, uint first_of_next) {
    slot_edges[slot] = edges;
    slot_firsts[2u * slot] = first;
    slot_firsts[2u * slot + 1u] = first_of_next;
}

void enter_word(Brick brick, ivec3 start, CellRow row) {
    uvec3 edges = owned_edges(row, brick, start);
    uvec3 firsts = brick_first_vertex(brick, start) + first_vertices(brick, start, edges);
    // No cell reaches the next word's y edges, so what they depend on can be left unread.
    ivec3 next = start + ivec3(0, word_length, 0);
    CellRow next_row = cell_row(load_four_words(word_index(brick, next)), uvec4(0));
    uvec3 next_firsts = brick_first_vertex(brick, next) +
                        first_vertices(brick, next, owned_edges(next_row, brick, next));
    enter_slot(slot_of(start, 0u), edges.x, firsts.x, next_firsts.x);
    enter_slot(slot_of(start, 1u), edges.y, firsts.y, 0u);
    enter_slot(slot_of(start, 2u), edges.z, firsts.z, next_firsts.z);
}

void enter_edge(uint edge) {
    edge_addresses[edge] = address_of(edge_start(edge), edge_axis(edge));
}

uint vertex_on_edge(uint cell_address, uint edge) {
    uint address = cell_address + edge_addresses[edge];
    return slot_firsts[address >> 5] + bits_below(slot_edges[address >> 6], int(address & 31u));
}
