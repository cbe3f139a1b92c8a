// What the passes that colour a mesh share: an invocation for each slot of a range of the vertex
// buffer. Users' code joins this too, hence the prefixes, and words in place of our structs.
layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer IsomarchVertices {
    float isomarch_vertex_words[];
};
layout(std430) restrict readonly buffer IsomarchDraw {
    uint isomarch_draw_words[];
};
layout(std430) restrict buffer IsomarchColors {
    vec4 isomarch_colors[]; // sRGB, and the value.
};

uniform mat4 isomarch_to_source;
uniform uvec2 isomarch_draw_members; // The words that hold the first vertex, and their count.
uniform uint isomarch_first_slot;
uniform uint isomarch_words_per_vertex;

// The position is the first, and any normal the second.
vec3 isomarch_vertex_member(uint number) {
    uint word = gl_GlobalInvocationID.x * isomarch_words_per_vertex + 3u * number;
    return vec3(isomarch_vertex_words[word], isomarch_vertex_words[word + 1u],
                isomarch_vertex_words[word + 2u]);
}

// False if the slot holds no vertex of the mesh that is drawn.
bool isomarch_take_vertex(out vec3 place) {
    uint slot = gl_GlobalInvocationID.x;
    uint number = isomarch_first_slot + slot - isomarch_draw_words[isomarch_draw_members.x];
    if (number >= isomarch_draw_words[isomarch_draw_members.y])
        return false;
    place = (isomarch_to_source * vec4(isomarch_vertex_member(0u), 1.0)).xyz;
    return true;
}
