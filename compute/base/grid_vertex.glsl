// A vertex as the meshers make it and the buffers hold it: in grid space, on a grid edge, with no
// padding. GLSL and C++ both compile this file.
struct GridVertex {
    Float3 position;
    Float3 normal;
};

// A vertex is on a multiple of this fraction of its edge, and never on an end.
const int steps_per_edge = 1024;
