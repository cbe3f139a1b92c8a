// What GLSL and C++ share about seams.
//
// A block is the 2 x 2 x 2 cells that make one cell of the next level. Those that touch a coarser
// chunk are meshed whole, as seam cells. Coarser chunks can only lie outward from a chunk's parent,
// so the blocks differ just in the set of axes along which they are outermost. With that set as a
// number from 0 to 7, a chunk's `seams` have a bit for each set whose blocks are seam cells.

const int blocks_per_edge = 16;

// A slot has a chunk's padded samples and, this much further along z, those of the next level.
const int coarse_offset = 35;

// Box::tag has the level, then a bit for each axis that points outward, then the seams.
const uint tag_octant_shift = 4u;
const uint tag_seams_shift = 8u;

// How many work groups share the vertices of a chunk's ordinary cells.
const uint dressing_groups = 4u;
