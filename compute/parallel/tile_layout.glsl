// The shape of the prefix sum's work, for both GLSL and C++. A work group takes a tile at a time:
// four rows, in each of which every invocation has a quad of neighbouring values.
const uint quads_per_row = 256u;
const uint values_per_row = 4u * quads_per_row;
const uint values_per_tile = 4u * values_per_row;

// Enough work groups to fill any GPU, yet so few that each can add up the totals of all others.
const uint max_segments = 4096u;
