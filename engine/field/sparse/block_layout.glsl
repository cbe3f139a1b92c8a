// What GLSL and C++ share of a field's blocks. A block has eight cells, each a cube of samples.
// Users' code joins this too, hence the prefixes.
const int isomarch_block_edge = 8;
const int isomarch_cell_edge = 4;
const uint isomarch_blocks_per_group = 32u; // When an invocation takes a cell.

// The function's values in the middles, and one place in the list of the blocks near the level.
struct IsomarchBlock {
    uvec2 listed;
    float middle;
    float cell_middles[8];
    float padding;
};
