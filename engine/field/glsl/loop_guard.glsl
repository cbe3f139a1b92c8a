// llvmpipe ends an invocation's loops early once they have run a number of rounds between them, and
// says nothing. There, each invocation is counted in before the user's code, and counted out only
// if a short loop still runs whole after it. See loop_guard.hpp.
#ifdef ISOMARCH_GUARD_LOOPS
// Several counters, each in a cache line of its own, so that threads seldom meet at one.
layout(std430) restrict buffer IsomarchLoopGuard {
    uint isomarch_unfinished[][16];
};
uniform uint isomarch_guard_rounds = 3u; // A uniform, so that the loop cannot be unrolled.

uint isomarch_own_counter() {
    uvec3 group = gl_WorkGroupID;
    return (group.x + 5u * group.y + 23u * group.z) % uint(isomarch_unfinished.length());
}

const uint isomarch_most_running = 1024u;

// False once the counter shows a failure, which spares the other samples their long loops.
bool isomarch_enter_user_code() {
    return atomicAdd(isomarch_unfinished[isomarch_own_counter()][0], 1u) < isomarch_most_running;
}

void isomarch_leave_user_code() {
    uint rounds = 0u;
    while (rounds < isomarch_guard_rounds)
        ++rounds;
    atomicAdd(isomarch_unfinished[isomarch_own_counter()][0],
              rounds == isomarch_guard_rounds ? -1u : isomarch_most_running);
}
#else
bool isomarch_enter_user_code() {
    return true;
}

void isomarch_leave_user_code() {}
#endif
