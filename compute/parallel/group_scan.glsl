// An exclusive prefix sum across a work group of one dimension. It assumes no subgroup size.
// Define SCAN_TYPE as an unsigned vector to sum several numbers at once.
#ifndef SCAN_TYPE
#define SCAN_TYPE uint
#endif

shared SCAN_TYPE scan_partials[2][gl_WorkGroupSize.x];

// Call from uniform control flow, and with a barrier between one call and the next.
SCAN_TYPE group_exclusive_sum(SCAN_TYPE value, out SCAN_TYPE total) {
    uint self = gl_LocalInvocationIndex;
    uint side = 0u;
    SCAN_TYPE sum = value;
    scan_partials[side][self] = sum;
    barrier();
    // Hillis and Steele's scan, four terms a step instead of two: half as many barriers.
    for (uint reach = 1u; reach < gl_WorkGroupSize.x; reach *= 4u) {
        for (uint term = 1u; term < 4u; ++term)
            if (self >= term * reach)
                sum += scan_partials[side][self - term * reach];
        side ^= 1u;
        scan_partials[side][self] = sum;
        barrier();
    }
    total = scan_partials[side][gl_WorkGroupSize.x - 1u];
    return sum - value;
}
