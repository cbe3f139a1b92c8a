// Shared by GLSL and C++. A user's fill is compiled along with this, hence the long names.

const uint piece_group_size = 256u;
const uint piece_destination_unit = 0u;
const uint piece_source_unit = 1u;

// A box of texels for a pass to write. What `place` refers to depends on the pass.
struct SamplePiece {
    ivec3 texel;
    uint count;
    ivec3 size;
    uint unused;
    ivec3 place;
    uint also_unused;
};
