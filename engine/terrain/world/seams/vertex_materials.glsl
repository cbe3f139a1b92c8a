// A vertex's materials depend on the samples that its normal does, so chunks agree on them too.
#include "compute/march/common/samples.glsl"
#include "engine/terrain/samples/piece.glsl"

// In the form of VertexMaterials. `p` is the lower sample of the vertex's edge.
uvec2 materials_on(ivec3 p, ivec3 along) {
    bool starts_inside = is_inside(key_at(p));
    uvec4 indices = uvec4(uint(sample_at(starts_inside ? p : p + along)) & piece_material_bits);
    uvec4 votes = uvec4(4, 0, 0, 0);

    // The solid samples beside both ends have a say too, for up to four materials in all.
    for (int tap = 0; tap < 8; ++tap) {
        ivec3 across = ((tap & 1) == 0 ? along.yzx : along.zxy) * ((tap & 2) - 1);
        int stored = sample_at(p + along * (tap >> 2) + across);
        if (!is_inside(key_of(stored)))
            continue;
        uint material = uint(stored) & piece_material_bits;
        for (int slot = 0; slot < 4; ++slot)
            if (votes[slot] == 0u || indices[slot] == material) {
                indices[slot] = material;
                ++votes[slot];
                break;
            }
    }

    uvec4 weights = votes * 255u / (votes.x + votes.y + votes.z + votes.w);
    weights.x = 255u - weights.y - weights.z - weights.w;
    indices <<= uvec4(0, 8, 16, 24);
    weights <<= uvec4(0, 8, 16, 24);
    return uvec2(indices.x | indices.y | indices.z | indices.w,
                 weights.x | weights.y | weights.z | weights.w);
}
