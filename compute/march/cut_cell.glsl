// Hands a brick's cut cells to the invocations of a work group, one each.
#include "compute/march/cases.glsl"
#include "compute/march/cell_row.glsl"
#include "compute/march/listed_brick.glsl"

shared CellRow cell_rows[words_per_brick];
shared uint word_cells[words_per_brick];

void stage_cut_cells(Brick brick) {
    uint word = gl_LocalInvocationIndex;
    CellRow row = load_cell_row(brick, word);
    cell_rows[word] = row;
    word_cells[word] = cut_cells(row, brick, word);
    word_firsts[word] = first_cell_of(words[brick.index * words_per_brick + word]);
    barrier();
}

// The case of the brick's `rank`th cut cell, and its place in the brick.
uvec4 find_cut_cell(uint rank, out ivec3 place) {
    uint word = find_word(rank);
    int y = select_bit(word_cells[word], rank - word_firsts[word]);
    place = word_start(word) + ivec3(0, y, 0);
    return look_up_case(inside_corners(cell_rows[word], y));
}
