// Switches the draw commands to the new meshes, if every one of them has room.
#include "compute/march/job.glsl"
#include "compute/march/tally.glsl"

layout(std430) restrict buffer Draws {
    DrawCommand draws[];
};
layout(std430) restrict writeonly buffer Reports {
    Report reports[];
};

uvec2 room_needed(uint box) {
    Tally tally = tallies[box];
    return tally.wrapped != 0u ? uvec2(~0u) : uvec2(tally.vertices, tally.triangles);
}

bool has_room(uint box) {
    return all(lessThanEqual(room_needed(box), boxes[box].capacity));
}

void point_draw_at(inout DrawCommand draw, uvec2 first) {
    draw.base_vertex = first.x;
    draw.first_index = 3u * first.y;
}

// `draw` is the box's previous command, and `first` is where its new mesh starts.
void settle(uint box, DrawCommand draw, bool commits, uvec2 first) {
    uvec2 needed = room_needed(box);
    if (commits) {
        draw = DrawCommand(3u * needed.y, 1u, 0u, 0u, boxes[box].draw, needed.x);
        point_draw_at(draw, first);
    }
    draws[boxes[box].draw] = draw;
    reports[box] = Report(needed, uvec2(draw.vertex_count, draw.index_count / 3u),
                          uvec2(draw.base_vertex, draw.first_index / 3u), uint(commits), 0u);
    tallies[box] = Tally(0u, 0u, 0u);
}
