// The sizes and structs that GLSL and C++ share, padded so that both lay them out alike.

const uint stamp_binding = 0u;
const uint shape_unit = 2u;

// Edits keep the field a distance this many steps from their surface, which is as far as a vertex
// and its normal look.
const float distance_band = 3.0f;

const uint stamp_adds = 0u;
const uint stamp_subtracts = 1u;
const uint stamp_smooths = 2u;

// Three perpendicular directions of unit length.
struct Axes {
    vec4 x;
    vec4 y;
    vec4 z;
};

// An edit, in grid space. Sphere, box and capsule are each a box with a radius around it.
struct Stamp {
    Axes axes;
    vec3 center; // Relative to the first sample that the edit reaches.
    float radius;
    vec3 half_size;
    float shape_scale; // Unless zero, the box is cut down to a sampled shape times this.
    ivec3 size;        // Of the samples that the edit reaches.
    uint mode;
    vec3 unused;
    float strength;
};

// Takes a chunk's mesh to a new room in the pool.
struct Move {
    ivec3 chunk_origin;
    uint command;
    uvec2 first; // Vertex, then triangle.
    uvec2 unused;
};

// A ray where it enters a chunk, relative to that chunk. It runs along the z of its axes.
struct Probe {
    Axes axes;
    vec3 start;
    uint command;
};

struct ProbeHit {
    vec3 normal;
    float depth; // From the probe's start; negative if it hit nothing.
};
