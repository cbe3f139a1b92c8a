// The sizes and structs that GLSL and C++ share, padded so that both lay them out alike.

const uint shape_unit = 2u;

// Edits keep the field a distance this many steps from their surface, which is as far as a vertex
// and its normal look.
const float distance_band = 3.0f;

const uint stamp_adds = 0u;
const uint stamp_subtracts = 1u;
const uint stamp_smooths = 2u;
const uint stamp_flattens = 3u;
const uint stamp_paints = 4u;

const uint material_count = 256u;
const uint no_material = material_count;
// A dig's volume is counted in these parts of a cell.
const float parts_per_cell = 16.0f;

// Three perpendicular directions of unit length.
struct Axes {
    vec4 x;
    vec4 y;
    vec4 z;
};

// An edit, in the grid of one level. Sphere, box and capsule are each a box with a radius around
// it.
struct Stamp {
    Axes axes;
    vec3 center; // Relative to the first sample that the edit reaches.
    float radius;
    vec3 half_size;
    float shape_scale; // Unless zero, the box is cut down to a sampled shape times this.
    ivec3 size;        // Of the samples that the edit reaches.
    uint mode;
    vec4 plane;
    float strength;
    float step; // Of its level, in steps of the finest, in which all samples measure.
    uint material;
    uint measures;
};

// Takes a chunk's mesh to a new room in the pool.
struct Move {
    ivec3 chunk_origin;
    uint command;
    uvec2 first; // Vertex, then triangle.
    uint has_mesh;
    uint level;
};

// A ray where it enters a chunk, relative to that chunk and in the steps of its level. It runs
// along the z of its axes.
struct Probe {
    Axes axes;
    vec3 start;
    uint command;
    vec3 unused;
    float cells_per_unit; // Of the vertices' positions.
};

struct ProbeHit {
    vec3 normal;
    float depth; // From the probe's start; negative if it hit nothing.
    vec3 unused;
    uint material;
};
