layout(std430) restrict writeonly buffer Indices {
    uint indices[];
};
