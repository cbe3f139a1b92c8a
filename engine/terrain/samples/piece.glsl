// Shared by GLSL and C++. A user's fill is compiled along with this, hence the long names.

const uint piece_group_size = 256u;
const uint piece_destination_unit = 0u;
const uint piece_source_unit = 1u;

// In a world, a sample is finite, and its lowest bits are its material.
const float piece_farthest_value = 1e30f;
const uint piece_material_bits = 0xffu;
// Among a chunk's differences from the fill, this NaN stands for none.
const uint piece_unedited_word = 0x7fd15ed1u;

// A box of texels for a pass to write. What `place` and `number` refer to depends on the pass.
struct SamplePiece {
    ivec3 texel;
    uint count;
    ivec3 size;
    uint level;
    ivec3 place;
    uint number;
};
