/* Meshes in main memory and in world space. They never change, so any thread may use one. */
#ifndef ISOMARCH_C_MESH_H
#define ISOMARCH_C_MESH_H

#include <isomarch/c/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_mesh isomarch_mesh;

/* A patient's frame. */
typedef int32_t isomarch_space;
enum {
    ISOMARCH_SPACE_UNKNOWN = 0,
    ISOMARCH_SPACE_RAS = 1,
    ISOMARCH_SPACE_LPS = 2,
    ISOMARCH_SPACE_LAS = 3
};

/* All arrays but those of positions and triangles may be null. */
typedef struct isomarch_mesh_arrays {
    size_t struct_size;
    size_t vertex_count;
    size_t triangle_count;
    /* Three numbers each. Triangles run counter-clockwise, and colours are sRGB from 0 to 1. */
    const double* positions;
    const float* normals;
    const uint32_t* triangles;
    const float* colors;
    /* One each: what the colours stand for. */
    const float* values;
    /* Four each, in a world's meshes. */
    const float* material_indices;
    const float* material_weights;
    /* No two vertices are closer, so a writer may round well below it. Zero keeps every digit. */
    double vertex_gap;
    /* In degrees. Triangles that meet at a greater angle get normals of their own in a file, but
     * only at the vertices for which `on_crease` is not 0, if there is one. */
    double crease_angle;
    const uint8_t* on_crease;
} isomarch_mesh_arrays;

typedef struct isomarch_measurements {
    size_t struct_size;
    double area;
    /* Meaningful if it is closed. */
    double volume;
    isomarch_bounds bounds;
    uint64_t components;
    uint64_t genus;
    int32_t closed;
    int32_t reserved;
} isomarch_measurements;

typedef struct isomarch_check_report {
    size_t struct_size;
    int32_t is_sound;
    int32_t closed;
    int32_t manifold;
    int32_t oriented;
    uint64_t self_intersections;
    uint64_t degenerate_triangles;
} isomarch_check_report;

typedef struct isomarch_drain {
    double place[3];
    double diameter;
} isomarch_drain;

/* The steps of `isomarch mesh` that have these names. Lengths are in world units. */
typedef struct isomarch_finish_options {
    size_t struct_size;
    int32_t fill_cavities;
    int32_t largest;
    double min_size;
    double hollow;
    const isomarch_drain* drains;
    uint32_t drain_count;
    int32_t smooth;
    /* The share of the triangles to keep, by default all. */
    double simplify;
    double tolerance;
    isomarch_progress progress;
} isomarch_finish_options;

typedef struct isomarch_finish_report {
    size_t struct_size;
    /* With a tolerance: how far the surface has moved. */
    double deviation;
    /* No more triangles could soundly go, or nothing was thick enough to hollow. */
    int32_t stopped_short;
    int32_t stayed_solid;
} isomarch_finish_report;

/* Copies the arrays. */
isomarch_status isomarch_mesh_create(const isomarch_mesh_arrays* arrays, isomarch_mesh** mesh);
void isomarch_mesh_destroy(isomarch_mesh* mesh);

/* They last as long as the mesh. */
isomarch_status isomarch_mesh_get_arrays(const isomarch_mesh* mesh, isomarch_mesh_arrays* arrays);

isomarch_status isomarch_mesh_measure(const isomarch_mesh* mesh,
                                      isomarch_measurements* measurements);
/* Looks for defects, with exact arithmetic. */
isomarch_status isomarch_mesh_check(const isomarch_mesh* mesh, isomarch_check_report* report);
/* Makes another mesh. `report` may be null. */
isomarch_status isomarch_mesh_finish(const isomarch_mesh* mesh,
                                     const isomarch_finish_options* options,
                                     isomarch_mesh** finished, isomarch_finish_report* report);

#ifdef __cplusplus
}
#endif

#endif
