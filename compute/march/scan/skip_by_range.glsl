// The part of near_words.glsl that fetches only from the blocks which the level cuts.
#include "compute/march/scan/key_ranges.glsl"

// A word and one more sample lie in this many blocks, wherever they start.
const int blocks_reached = word_length / block_edge + 1;

// Adds a block's bits to two words, or to the two after them.
void add_block(inout uvec4 words, int block, uvec2 bits) {
    if (block < blocks_reached - 1)
        words.xy |= bits << block * block_edge;
    else
        words.zw = bits;
}

// Two words, and then the start of the next two.
uvec4 sample_pair(ivec3 p) {
    uvec4 words = uvec4(0);
    uint cut = 0u;
    for (int block = 0; block < blocks_reached; ++block) {
        ivec2 range = key_range_at(p + ivec3(0, block * block_edge, 0));
        if (has_only_inside_keys(range))
            add_block(words, block, uvec2(low_bits(block_edge)));
        else if (has_inside_key(range))
            cut |= 1u << block;
    }

    int early = p.y & block_edge - 1;
    for (; cut != 0u; cut &= cut - 1u) {
        int block = findLSB(cut);
        add_block(words, block,
                  inside_bits(p + ivec3(0, block * block_edge - early, 0), block_edge));
    }
    return uvec4(words.xy >> early | words.zw << 1 << word_length - 1 - early, words.zw >> early);
}
