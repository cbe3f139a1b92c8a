/* Meshes on the GPU. */
#ifndef ISOMARCH_C_SURFACE_H
#define ISOMARCH_C_SURFACE_H

#include <isomarch/c/field.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_surface isomarch_surface;
typedef struct isomarch_pending_mesh isomarch_pending_mesh;

typedef int32_t isomarch_method;
enum {
    ISOMARCH_METHOD_SCAN = 0,
    ISOMARCH_METHOD_SCAN_CELL = 1,
    ISOMARCH_METHOD_ATOMIC = 2,
    ISOMARCH_METHOD_ATOMIC_GROUPED = 3
};

/* Of a surface or a world. */
typedef int32_t isomarch_state;
enum {
    ISOMARCH_STATE_CURRENT = 0,
    ISOMARCH_STATE_PENDING = 1,
    /* An earlier mesh stays, and a later call catches up. */
    ISOMARCH_STATE_OVER_CAPACITY = 2,
    ISOMARCH_STATE_TOO_LARGE = 3
};

typedef int32_t isomarch_colormap;
enum { ISOMARCH_COLORMAP_VIRIDIS = 0, ISOMARCH_COLORMAP_COOLWARM = 1, ISOMARCH_COLORMAP_GREY = 2 };

/* How a volume is read between its samples. Automatic is the nearest for labels, or else linear. */
typedef int32_t isomarch_sampling;
enum { ISOMARCH_SAMPLING_AUTO = 0, ISOMARCH_SAMPLING_LINEAR = 1, ISOMARCH_SAMPLING_NEAREST = 2 };

typedef struct isomarch_surface_options {
    size_t struct_size;
    /* Room to start with, so that the first per-frame extraction fits. */
    uint32_t vertex_capacity;
    uint32_t triangle_capacity;
    isomarch_method method;
    int32_t reserved;
} isomarch_surface_options;

typedef struct isomarch_surface_status {
    size_t struct_size;
    uint64_t vertices;
    uint64_t triangles;
    uint64_t gpu_bytes;
    isomarch_state state;
    int32_t reserved;
} isomarch_surface_status;

typedef struct isomarch_color_options {
    size_t struct_size;
    /* The values at the map's ends, by default 0 and 1. */
    double range[2];
    isomarch_colormap colormap;
    isomarch_sampling sampling;
} isomarch_color_options;

/* Where a vertex attribute is. The buffer is 0 if the mesh lacks it. */
typedef struct isomarch_attribute {
    uint64_t buffer;
    uint64_t offset;
    uint32_t stride;
    /* A VkFormat, which says it all, or a type such as GL_FLOAT with the next two. */
    uint32_t format;
    int32_t components;
    int32_t normalized;
} isomarch_attribute;

/* All that an indexed, indirect draw of triangles needs, in the terms of the context's API. Ask
 * again after each extraction or update. Indices have 32 bits. */
typedef struct isomarch_buffers {
    size_t struct_size;
    /* Changes whenever a buffer is replaced. */
    uint64_t generation;
    /* The model matrix, since positions and normals are in grid space. */
    double to_world[12];
    uint64_t index_buffer;
    uint64_t command_buffer;
    uint64_t command_offset;
    uint32_t command_count;
    uint32_t command_stride;
    isomarch_attribute position;
    isomarch_attribute normal;
    isomarch_attribute color;
    isomarch_attribute value;
    /* Of a world. The first is per instance, and is added to the positions. */
    isomarch_attribute chunk_origin;
    isomarch_attribute material_indices;
    isomarch_attribute material_weights;
} isomarch_buffers;

isomarch_status isomarch_surface_create(const isomarch_context* context,
                                        const isomarch_surface_options* options,
                                        isomarch_surface** surface);
void isomarch_surface_destroy(isomarch_surface* surface);

/* Replaces the mesh, and issues the barriers for drawing it. */
isomarch_status isomarch_surface_extract(isomarch_surface* surface, const isomarch_field* field,
                                         const isomarch_extract_options* options);
/* Call one of these after each extraction. The shader has a `vec3 color(vec3 p)`. */
isomarch_status isomarch_surface_color_by_field(isomarch_surface* surface,
                                                const isomarch_field* field,
                                                const isomarch_color_options* options);
isomarch_status isomarch_surface_color_by_shader(isomarch_surface* surface,
                                                 const isomarch_shader* shader);

/* None of these three waits. */
isomarch_status isomarch_surface_get_status(const isomarch_surface* surface,
                                            isomarch_surface_status* status);
isomarch_status isomarch_surface_get_buffers(const isomarch_surface* surface,
                                             isomarch_buffers* buffers);
isomarch_status isomarch_surface_read_async(const isomarch_surface* surface,
                                            isomarch_pending_mesh** pending);
isomarch_status isomarch_surface_read(const isomarch_surface* surface, isomarch_mesh** mesh);

/* `get` waits for the GPU unless the mesh is ready. */
isomarch_status isomarch_pending_mesh_is_ready(const isomarch_pending_mesh* pending,
                                               int32_t* is_ready);
isomarch_status isomarch_pending_mesh_get(const isomarch_pending_mesh* pending,
                                          isomarch_mesh** mesh);
void isomarch_pending_mesh_destroy(isomarch_pending_mesh* pending);

#ifdef __cplusplus
}
#endif

#endif
