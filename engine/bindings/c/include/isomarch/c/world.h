/* An endless ground to edit and save, in levels of detail. Places are in world space. */
#ifndef ISOMARCH_C_WORLD_H
#define ISOMARCH_C_WORLD_H

#include <isomarch/c/surface.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_world isomarch_world;
typedef struct isomarch_pending_hits isomarch_pending_hits;

typedef int32_t isomarch_brush_shape;
enum {
    ISOMARCH_BRUSH_SPHERE = 0,
    ISOMARCH_BRUSH_BOX = 1,
    ISOMARCH_BRUSH_CAPSULE = 2,
    ISOMARCH_BRUSH_SHADER = 3
};

typedef int32_t isomarch_edit_mode;
enum {
    ISOMARCH_EDIT_SUBTRACT = 0,
    ISOMARCH_EDIT_ADD = 1,
    ISOMARCH_EDIT_SMOOTH = 2,
    ISOMARCH_EDIT_FLATTEN = 3,
    ISOMARCH_EDIT_PAINT = 4
};

/* A uniform's value. */
typedef struct isomarch_parameter {
    const char* name;
    const double* values;
    size_t count;
} isomarch_parameter;

typedef struct isomarch_world_options {
    size_t struct_size;
    /* GLSL with a `float fill(ivec3 chunk_origin, vec3 local, out uint material)`. */
    const char* fill;
    const isomarch_parameter* parameters;
    const isomarch_resource* resources;
    uint32_t parameter_count;
    uint32_t resource_count;
    /* From one sample of the finest level to the next, by default 1. */
    double spacing;
    /* By default 8 and 128. */
    int32_t levels;
    int32_t loads_per_update;
    /* Leaves out the chunks beyond these. */
    const isomarch_bounds* within;
    /* By default 512 MiB. */
    uint64_t gpu_budget;
    /* The world's file, which is made if there is none. Without one the edits stay in memory. */
    const char* path;
    const char* label;
} isomarch_world_options;

typedef struct isomarch_viewpoint {
    size_t struct_size;
    double position[3];
    /* How far the world must reach, by default 1024. */
    double distance;
    /* A chunk gives way to finer ones within this many of its own edges, by default 2. */
    double detail;
} isomarch_viewpoint;

typedef struct isomarch_edit {
    size_t struct_size;
    isomarch_brush_shape shape;
    isomarch_edit_mode mode;
    /* The middle of a sphere or a box, the start of a capsule, or a shader's origin. */
    double position[3];
    double end[3];
    double radius;
    double half_size[3];
    /* As x, y, z and w, by default none. */
    double rotation[4];
    const isomarch_shader* shader;
    /* Both are 1 by default. */
    double scale;
    double strength;
    /* For flattening. The normal points to the air. */
    double plane_point[3];
    double plane_normal[3];
    /* For painting and adding. */
    const uint8_t* material;
    /* Whether a later status is to tell what the edit has removed. */
    int32_t measures;
    int32_t reserved;
} isomarch_edit;

/* What one edit has removed of one material. */
typedef struct isomarch_removed {
    uint64_t edit;
    uint64_t material;
    double volume;
} isomarch_removed;

/* Its arrays and text last until the world's next status. */
typedef struct isomarch_world_status {
    size_t struct_size;
    isomarch_state state;
    /* Whether what is drawn may have changed. */
    int32_t has_changed;
    uint64_t chunks;
    uint64_t vertices;
    uint64_t triangles;
    uint64_t gpu_bytes;
    double detail_share;
    /* Three numbers for each collider that has come, changed or gone since the last status. */
    const int32_t* changed_colliders;
    size_t changed_collider_count;
    size_t pending_colliders;
    const isomarch_removed* removed;
    size_t removed_count;
    int32_t waiting_calls;
    int32_t can_undo;
    int32_t can_redo;
    int32_t has_unsaved_edits;
    uint64_t saves;
    /* Empty unless the file has failed since the last status. */
    const char* storage_error;
} isomarch_world_status;

typedef struct isomarch_chunk {
    int32_t index[3];
    int32_t level;
    isomarch_bounds bounds;
} isomarch_chunk;

typedef struct isomarch_ray {
    size_t struct_size;
    double origin[3];
    double direction[3];
    /* Zero for any. */
    double max_distance;
} isomarch_ray;

/* All but the size is zero for a ray that has hit nothing. */
typedef struct isomarch_hit {
    size_t struct_size;
    int32_t is_hit;
    int32_t material;
    double position[3];
    double distance;
    float normal[3];
    int32_t chunk[3];
    int32_t level;
    int32_t reserved;
} isomarch_hit;

isomarch_status isomarch_world_create(const isomarch_context* context,
                                      const isomarch_world_options* options,
                                      isomarch_world** world);
/* What has not been saved is lost. */
void isomarch_world_destroy(isomarch_world* world);

/* These replace the viewpoints, and the points, of three numbers, near which there are colliders.
 */
isomarch_status isomarch_world_follow(isomarch_world* world, const isomarch_viewpoint* viewpoints,
                                      size_t count);
isomarch_status isomarch_world_collide_around(isomarch_world* world, const double* points,
                                              size_t count, double radius);

/* These take effect in their order, in later updates. `number` may be null. */
isomarch_status isomarch_world_edit(isomarch_world* world, const isomarch_edit* edit,
                                    uint64_t* number);
isomarch_status isomarch_world_write_samples(isomarch_world* world, const int32_t origin[3],
                                             const isomarch_volume* samples, uint8_t material);
isomarch_status isomarch_world_checkpoint(isomarch_world* world);
isomarch_status isomarch_world_undo(isomarch_world* world);
isomarch_status isomarch_world_redo(isomarch_world* world);
/* To the world's file if `path` is null, or else to that one, which it then keeps. Nothing is saved
 * until the status's `saves` counts up, so finish before the world is destroyed. */
isomarch_status isomarch_world_request_save(isomarch_world* world, const char* path);

/* A frame's share of the work, or all that is left and a wait for it. `status` may be null. */
isomarch_status isomarch_world_update(isomarch_world* world, isomarch_world_status* status);
isomarch_status isomarch_world_finish(isomarch_world* world, isomarch_world_status* status);

/* With a 4x4 matrix, by columns, the commands of the chunks out of that view are emptied. */
isomarch_status isomarch_world_get_buffers(isomarch_world* world, const double* world_to_clip,
                                           isomarch_buffers* buffers);
/* One for each command. They last until this is next called. */
isomarch_status isomarch_world_get_chunks(isomarch_world* world, const isomarch_chunk** chunks,
                                          size_t* count);

isomarch_status isomarch_world_read_mesh(const isomarch_world* world, const int32_t index[3],
                                         int32_t level, isomarch_pending_mesh** pending);
isomarch_status isomarch_world_read_collider(const isomarch_world* world, const int32_t index[3],
                                             isomarch_pending_mesh** pending);
/* Any box of the finest samples, as floats and as bytes. It waits for all edits so far. */
isomarch_status isomarch_world_wait_for_samples(isomarch_world* world,
                                                const isomarch_region* region,
                                                isomarch_volume** values,
                                                isomarch_volume** materials);

isomarch_status isomarch_world_cast_rays(isomarch_world* world, const isomarch_ray* rays,
                                         size_t count, isomarch_pending_hits** pending);
isomarch_status isomarch_pending_hits_is_ready(const isomarch_pending_hits* pending,
                                               int32_t* is_ready);
/* `count` is that of the rays, and only the first hit needs its size. It waits for the GPU unless
 * they are ready. */
isomarch_status isomarch_pending_hits_get(const isomarch_pending_hits* pending, isomarch_hit* hits,
                                          size_t count);
void isomarch_pending_hits_destroy(isomarch_pending_hits* pending);

#ifdef __cplusplus
}
#endif

#endif
