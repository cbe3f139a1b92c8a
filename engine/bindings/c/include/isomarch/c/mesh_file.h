/* Mesh files, in the format that a path's ending names. One that is written appears whole or not at
 * all. */
#ifndef ISOMARCH_C_MESH_FILE_H
#define ISOMARCH_C_MESH_FILE_H

#include <isomarch/c/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_writer isomarch_writer;

/* One of several meshes in a file. */
typedef struct isomarch_part {
    size_t struct_size;
    const char* name;
    int64_t label;
    /* Red, green and blue in sRGB, by default a light grey. */
    const uint8_t* color;
    /* By default 1. */
    float opacity;
    int32_t reserved;
} isomarch_part;

typedef struct isomarch_write_options {
    size_t struct_size;
    /* A position p is written as `(p - center) * scale`. The default scale is 1. */
    double scale;
    double center[3];
    /* These are only recorded, where the format has room. */
    const char* source;
    const double* level;
    const char* units;
    isomarch_space space;
    uint32_t part_count;
    const isomarch_part* parts;
} isomarch_write_options;

typedef struct isomarch_write_report {
    size_t struct_size;
    /* Those that fell onto others in a format of 32-bit floats. */
    uint64_t merged_vertices;
} isomarch_write_report;

/* Reads OBJ, STL, PLY or GLB. */
isomarch_status isomarch_mesh_load(const char* path, isomarch_mesh** mesh);
/* `report` may be null, here and below. */
isomarch_status isomarch_mesh_save(const isomarch_mesh* mesh, const char* path,
                                   const isomarch_write_options* options,
                                   isomarch_write_report* report);

/* For a file of parts. After a failure or `finish`, a writer can only be destroyed. */
isomarch_status isomarch_writer_create(const char* path, const isomarch_write_options* options,
                                       isomarch_writer** writer);
/* Later meshes belong to that one of the options' parts. They come in their order. */
isomarch_status isomarch_writer_begin_part(isomarch_writer* writer, uint32_t part);
isomarch_status isomarch_writer_add(isomarch_writer* writer, const isomarch_mesh* mesh);
/* Puts the file in place. */
isomarch_status isomarch_writer_finish(isomarch_writer* writer, isomarch_write_report* report);
/* Discards a file that is not finished. */
void isomarch_writer_destroy(isomarch_writer* writer);

#ifdef __cplusplus
}
#endif

#endif
