// Two small counts in one uint, so that one addition serves both.
uint join_halves(uvec2 pair) {
    return pair.x | pair.y << 16;
}

uvec2 halves(uint joined) {
    return uvec2(joined & 0xffffu, joined >> 16);
}

// The lowest `count` bits, for any count.
uint low_bits(int count) {
    return mix(~0u, (1u << clamp(count, 0, 31)) - 1u, count < 32);
}

uint count_bits(uint mask) {
    return uint(bitCount(mask));
}

uint bits_below(uint mask, int position) {
    return count_bits(mask & (1u << position) - 1u);
}

// The position of the set bit that has `rank` set bits below it.
int select_bit(uint mask, uint rank) {
    int position = 0;
    for (int reach = 16; reach > 0; reach /= 2)
        if (bits_below(mask, position + reach) <= rank)
            position += reach;
    return position;
}

// A place within a work group's share, in 15 bits, for lists in shared memory.
uint pack_place(ivec3 place) {
    return uint(place.x | place.y << 5 | place.z << 10);
}

ivec3 unpack_place(uint bits) {
    return ivec3(uvec3(bits) >> uvec3(0, 5, 10) & 31u);
}
