// Switches the draw commands to the new meshes, if every one of them has room.
#include "compute/march/common/job.glsl"

layout(std430) restrict buffer Draws {
    DrawCommand draws[];
};
layout(std430) restrict writeonly buffer Reports {
    Report reports[];
};

bool has_room(uint box, uvec2 needed) {
    return all(lessThanEqual(needed, boxes[box].capacity));
}

void point_draw_at(inout DrawCommand draw, uvec2 first) {
    draw.base_vertex = first.x;
    draw.first_index = 3u * first.y;
}

// `draw` is the box's previous command, and `first` is where its new mesh starts.
void settle(uint box, uvec2 needed, DrawCommand draw, bool commits, uvec2 first) {
    if (commits) {
        draw = DrawCommand(3u * needed.y, 1u, 0u, 0u, boxes[box].draw, needed.x);
        point_draw_at(draw, first);
    }
    draws[boxes[box].draw] = draw;
    reports[box] =
        Report(needed, uvec2(draw.vertex_count, draw.index_count / 3u),
               uvec2(draw.base_vertex, draw.first_index / 3u), uint(commits), 0u, uvec2(0));
}

Schedule schedule_for(bool commits, uint bricks_found) {
    uint brick_count = commits ? bricks_found : 0u;
    const uint max_groups_per_axis = 65535u;
    uint rows = brick_count / max_groups_per_axis + 1u;
    return Schedule(uvec3((brick_count + rows - 1u) / rows, rows, 1), brick_count, uint(commits),
                    0u, 0u, 0u);
}
