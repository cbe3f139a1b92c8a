// Append and consume buffers, for a host's compute shaders. A team of invocations adds up what its
// members want, and its leader asks for the sum with one atomic.
#ifdef ISOMARCH_SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_basic : require

// Returns what the members before this one want. Only the leader learns the total; others get zero.
uint isomarch_team_sum(uint wanted, out uint total) {
    uint before = subgroupExclusiveAdd(wanted);
    uint sum = subgroupAdd(wanted);
    total = subgroupElect() ? sum : 0u;
    return before;
}

int isomarch_from_leader(int value) {
    return subgroupBroadcastFirst(value);
}
#else
shared uint isomarch_team_total;
shared int isomarch_leader_value;

uint isomarch_team_sum(uint wanted, out uint total) {
    if (gl_LocalInvocationIndex == 0u)
        isomarch_team_total = 0u;
    barrier();
    uint before = wanted == 0u ? 0u : atomicAdd(isomarch_team_total, wanted);
    barrier();
    total = gl_LocalInvocationIndex == 0u ? isomarch_team_total : 0u;
    return before;
}

int isomarch_from_leader(int value) {
    if (gl_LocalInvocationIndex == 0u)
        isomarch_leader_value = value;
    barrier();
    return isomarch_leader_value;
}
#endif

#include "compute/parallel/append_header.glsl"

#define ISOMARCH_ITEM_INDEX                                                                        \
    ((gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) *                                  \
         (gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z) +                          \
     gl_LocalInvocationIndex)

#ifdef VULKAN
#ifndef ISOMARCH_APPEND_SET
#define ISOMARCH_APPEND_SET 0
#endif
#define ISOMARCH_APPEND_LAYOUT(slot) layout(std430, set = ISOMARCH_APPEND_SET, binding = slot)
#else
#define ISOMARCH_APPEND_LAYOUT(slot) layout(std430, binding = slot)
#endif

// A leader that takes the count past a limit puts it back there. All who come between fail too, so
// no place is given out twice, and the count is right when the dispatch ends.
#define ISOMARCH_APPEND_BUFFER(name, Type, slot)                                                   \
    ISOMARCH_APPEND_LAYOUT(slot) buffer name##_block {                                             \
        IsomarchAppendHeader name##_header;                                                        \
        Type name##_items[];                                                                       \
    };                                                                                             \
                                                                                                   \
    uint name##_count() {                                                                          \
        return uint(name##_header.count);                                                          \
    }                                                                                              \
                                                                                                   \
    uint name##_reserve(uint wanted) {                                                             \
        uint total;                                                                                \
        uint before = isomarch_team_sum(wanted, total);                                            \
        int first = 0;                                                                             \
        if (total > 0u) {                                                                          \
            first = atomicAdd(name##_header.count, int(total));                                    \
            uint room = name##_header.capacity - min(uint(first), name##_header.capacity);         \
            if (total > room) {                                                                    \
                atomicMin(name##_header.count, int(name##_header.capacity));                       \
                atomicAdd(name##_header.dropped, total - room);                                    \
            }                                                                                      \
        }                                                                                          \
        return uint(isomarch_from_leader(first)) + before;                                         \
    }                                                                                              \
                                                                                                   \
    bool name##_store(uint place, Type item) {                                                     \
        bool fits = place < name##_header.capacity;                                                \
        if (fits)                                                                                  \
            name##_items[place] = item;                                                            \
        return fits;                                                                               \
    }                                                                                              \
                                                                                                   \
    bool name##_append(bool wanted, Type item) {                                                   \
        uint place = name##_reserve(uint(wanted));                                                 \
        return wanted && name##_store(place, item);                                                \
    }                                                                                              \
                                                                                                   \
    bool name##_consume(bool wanted, out Type item) {                                              \
        uint total;                                                                                \
        uint before = isomarch_team_sum(uint(wanted), total);                                      \
        int left = 0;                                                                              \
        if (total > 0u) {                                                                          \
            left = atomicAdd(name##_header.count, -int(total));                                    \
            if (left < int(total))                                                                 \
                atomicMax(name##_header.count, 0);                                                 \
        }                                                                                          \
        int place = isomarch_from_leader(left) - 1 - int(before);                                  \
        item = name##_items[max(place, 0)];                                                        \
        return wanted && place >= 0;                                                               \
    }
