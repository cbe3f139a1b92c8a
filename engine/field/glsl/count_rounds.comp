#version 450
// Finds how many rounds of a long loop the driver runs.
layout(local_size_x = 1) in;

layout(std430) restrict writeonly buffer Rounds {
    uint rounds_run;
};
uniform uint rounds_wanted;

void main() {
    uint rounds = 0u;
    while (rounds < rounds_wanted)
        ++rounds;
    rounds_run = rounds;
}
