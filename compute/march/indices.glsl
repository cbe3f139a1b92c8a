layout(std430) restrict writeonly buffer Indices {
    uint indices[];
};

// A cell's place within its work group's share, in 15 bits, for lists in shared memory.
uint pack_place(ivec3 place) {
    return uint(place.x | place.y << 5 | place.z << 10);
}

ivec3 unpack_place(uint bits) {
    return ivec3(uvec3(bits) >> uvec3(0, 5, 10) & 31u);
}
