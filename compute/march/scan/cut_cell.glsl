// Hands a brick's cut cells to the invocations of a work group, one each.
#include "compute/march/common/cases.glsl"
#include "compute/march/scan/sign_words.glsl"
#include "compute/parallel/group_scan.glsl"

shared CellRow cell_rows[words_per_brick];
shared uint word_cells[words_per_brick];
shared uint first_cells[words_per_brick];

// Returns how many there are.
uint stage_cut_cells(Brick brick) {
    uint word = gl_LocalInvocationIndex;
    CellRow row = load_cell_row(brick, word_start(word));
    uint cells = cut_cells(row, brick, word_start(word));
    uint total;
    cell_rows[word] = row;
    word_cells[word] = cells;
    first_cells[word] = group_exclusive_sum(count_bits(cells), total);
    barrier();
    return total;
}

// The case of the brick's `rank`th cut cell, and its place in the brick.
uvec4 find_cut_cell(uint rank, out ivec3 place) {
    uint word = 0u;
    for (uint reach = words_per_brick / 2u; reach > 0u; reach /= 2u)
        if (first_cells[word + reach] <= rank)
            word += reach;
    int y = select_bit(word_cells[word], rank - first_cells[word]);
    place = word_start(word) + ivec3(0, y, 0);
    return look_up_case(inside_corners(cell_rows[word], y));
}
