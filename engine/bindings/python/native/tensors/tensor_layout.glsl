// What GLSL and C++ share of a tensor's meshing.

// The kinds of element, as DLPack numbers them.
const int signed_elements = 0;
const int unsigned_elements = 1;
const int float_elements = 2;
const int bfloat_elements = 4;

const uint tensor_group_size = 256u;

struct TensorJob {
    ivec3 size;
    uint first;    // The element at (0, 0, 0).
    uvec3 strides; // In elements. Negative ones wrap around.
    uint vertex_count;
    vec4 position_x; // The rows of the map from grid space.
    vec4 position_y;
    vec4 position_z;
    vec4 normal_x;
    vec4 normal_y;
    vec4 normal_z;
    uvec2 level; // The bits of a double.
    uint index_count;
    uint unused;
};
