// Where a block's key range is. `block` counts from the first that has one.
uint block_index(ivec3 block, ivec3 counts) {
    return uint(block.y + counts.y * (block.x + counts.x * block.z));
}
