// An atomic pass appends in another order each time, so it cannot run once for each range of the
// buffers. Batches of cells append to staging buffers instead, and atomic_place copies from there.
layout(std430) restrict readonly buffer BeforeBatch {
    uvec2 before_batch; // The tally's vertices and triangles.
};
