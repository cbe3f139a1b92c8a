// The sizes and structs that GLSL and C++ share. Both compile this file, so it keeps to what they
// have in common, and pads each struct so that std140, std430 and C++ lay it out alike.

// A word has one bit for each of 32 samples in a row along y. A brick is a block of words, and the
// share of one work group.
const int word_length = 32;
const int brick_width = 32;
const int brick_depth = 8;
const uint words_per_brick = uint(brick_width * brick_depth);

// The buffer of the signs has further planes of words when cells with a missing sample are skipped.
const uint missing_plane = 1u;
const uint kept_cells_plane = 2u;
const uint kept_edges_plane = 3u; // And the next two: along x, y and z.
const uint planes_when_skipping = 6u;

// A block is a cube of samples whose least and greatest key are kept, to skip it at a new level.
const int block_edge = 8;
const int ranged_blocks_a_side = 4; // The share of a work group in key_ranges.comp.

// The table of edge_table.glsl has a brick's words and those just beyond, in a plane for each axis.
const uint table_width = uint(brick_width + 1);
const uint table_words = table_width * uint(brick_depth + 1);
// An edge's address there is its slot, and then a y from 0 to 32 in this many bits.
const uint address_y_bits = 6u;

// A dispatch over all bricks takes this many layers of them at a time, so that the samples which
// two layers share are more often still in the cache.
const uint layers_together = 2u;

// One work group of the prefix sum covers a run of this many bricks.
const uint bricks_per_run = 256u;

const uint edges_per_cell = 12u;
const uint max_triangles_per_cell = 5u;

// The case table holds the 256 cases twice, once for each winding.
const uint first_mirrored_case = 256u;
const uint case_count = 2u * first_mirrored_case;

// The cells of one work group in the atomic methods.
const int atomic_group_width = 8;
const int atomic_group_height = 8;
const int atomic_group_depth = 4;

const uint samples_unit = 0u;
const uint job_binding = 0u;

// Interpolation scales its inputs, so that differences neither overflow nor vanish.
const float usual_scale = 0.0625f;
const float tiny_scale = 18446744073709551616.0f; // 2^64

// What all boxes of one extraction have in common.
struct Job {
    ivec3 field_size;
    uint box_count;
    ivec3 box_size;
    uint first_case; // Selects the half of the case table with the wanted winding.
    uvec3 box_bricks;
    uint bricks_per_box;
    vec3 texel_size;
    uint runs_per_box;
    ivec3 first_block; // These two say which blocks of the field have key ranges.
    uint first_word;   // Of samples in a buffer.
    ivec3 block_counts;
    uint padding;
    ivec3 first_origin;
    uint range_count;
    uint words_per_row; // Words are stored by x, then z, then y.
    uint words_per_layer;
    uint words_per_box;
    uint words_per_plane;
    uvec2 range_size; // The vertices and triangles in one range of the buffers; see store.glsl.
    uvec2 unused;
};

// A box of samples and the room for its mesh. It may stick out of the field, which caps the mesh.
struct Box {
    ivec3 origin;
    uint draw;   // Which draw command is this box's.
    ivec3 zero;  // The sample at which vertex positions are (0, 0, 0).
    uint tag;    // For the passes of an Addition.
    uvec2 first; // A pair like these counts vertices, then triangles.
    uvec2 capacity;
};

// What a box's mesh needs. The atomic method counts in this layout too.
struct Tally {
    uint vertices;
    uint triangles;
    uint wrapped; // Not zero once either count has passed 2^32.
};

// An indexed indirect draw as both APIs lay it out, and the number of vertices that it draws from.
struct DrawCommand {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint base_vertex;
    uint base_instance;
    uint vertex_count;
};

// What the host learns about a box.
struct Report {
    uvec2 needed; // The largest uint if the count wrapped.
    uvec2 drawn;
    uvec2 drawn_first;
    uint committed; // Zero if any box lacked room, so that all keep their previous meshes.
    uint unused;
    uvec2 fingerprint; // Zero, unless a later pass tells meshes apart by it.
};

// Where a brick's output goes within its box's mesh, and one place in the list of the cut bricks.
struct BrickEntry {
    uvec2 first;
    uvec2 count;
    uvec4 listed;
    uvec3 sifted; // One place in the list of the bricks to count,
    uint side;    // and where this one lay; see sift_bricks.comp.
};

// An indirect dispatch with one work group for each brick of a list.
struct Schedule {
    uvec3 groups;
    uint brick_count;
    uint committed;
    uint unused;
    uint bricks_found; // The counters of the pass that lists, which are zero between extractions.
    uint bricks_done;
};
