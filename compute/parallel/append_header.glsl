// The start of an append buffer, for both GLSL and C++. It is padded to the coarsest alignment that
// a device may ask for, so that the items after it can be bound alone.
struct IsomarchAppendHeader {
    int count; // Signed, since consumers may overshoot zero for a moment.
    uint dropped;
    uint capacity;
    uint dispatch[3];
    uint draw[5];
    uint padding[53];
};
