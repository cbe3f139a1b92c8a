/* Samples in main memory, their files, and the CPU mesher. Any thread may use a volume. */
#ifndef ISOMARCH_C_VOLUME_H
#define ISOMARCH_C_VOLUME_H

#include <isomarch/c/base.h>
#include <isomarch/c/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_volume isomarch_volume;

typedef int32_t isomarch_sample_type;
enum {
    ISOMARCH_BOOLEAN = 1,
    ISOMARCH_UINT8 = 2,
    ISOMARCH_INT8 = 3,
    ISOMARCH_UINT16 = 4,
    ISOMARCH_INT16 = 5,
    ISOMARCH_UINT32 = 6,
    ISOMARCH_INT32 = 7,
    ISOMARCH_UINT64 = 8,
    ISOMARCH_INT64 = 9,
    ISOMARCH_FLOAT16 = 10,
    ISOMARCH_FLOAT32 = 11,
    ISOMARCH_FLOAT64 = 12
};

/* Which samples are inside. One is above if `value >= level`. */
typedef int32_t isomarch_side;
enum { ISOMARCH_ABOVE = 1, ISOMARCH_BELOW = 2 };

typedef struct isomarch_volume_info {
    size_t struct_size;
    /* x runs fastest in memory. */
    int32_t size[3];
    isomarch_sample_type type;
    double to_world[12];
    /* A sample's value is `stored * slope + intercept`. The default slope is 1. */
    double slope;
    double intercept;
    /* By default above. */
    isomarch_side inside;
    isomarch_space space;
    /* Of world space, such as "mm". */
    const char* units;
} isomarch_volume_info;

/* What a file leaves open. */
typedef struct isomarch_read_options {
    size_t struct_size;
    /* These count from 0. Null makes no choice, which fails where a file offers several. */
    const int32_t* series;
    const int32_t* frame;
    const int32_t* channel;
    double spacing[3];
    /* Exchanges x and z, and then mirrors along each axis. */
    int32_t exchanges_axes;
    int32_t flip[3];
    /* For a file of bare samples. */
    int32_t raw_size[3];
    isomarch_sample_type raw_type;
    uint32_t raw_offset;
    int32_t raw_is_big_endian;
} isomarch_read_options;

typedef struct isomarch_extract_options {
    size_t struct_size;
    double level;
    /* By default, the side that the volume or field names. */
    isomarch_side inside;
    /* Closes the mesh half a step beyond the outer samples. */
    int32_t cap;
    /* Leaves out the cells with a corner that is NaN. */
    int32_t skips_missing;
    /* For a surface: never wait for the GPU, and keep the previous mesh if there is no room. */
    int32_t per_frame;
    /* By default all. */
    isomarch_region region;
} isomarch_extract_options;

/* Copies the samples. */
isomarch_status isomarch_volume_create(const isomarch_volume_info* info, const void* samples,
                                       isomarch_volume** volume);
/* Uses them in place. They must stay as they are while the volume or a field of it lives. */
isomarch_status isomarch_volume_view(const isomarch_volume_info* info, const void* samples,
                                     isomarch_volume** volume);
isomarch_status isomarch_volume_load(const char* path, const isomarch_read_options* options,
                                     isomarch_volume** volume);
void isomarch_volume_destroy(isomarch_volume* volume);

/* What these give lasts as long as the volume. */
isomarch_status isomarch_volume_get_info(const isomarch_volume* volume, isomarch_volume_info* info);
isomarch_status isomarch_volume_get_samples(const isomarch_volume* volume, const void** samples);

/* Meshes on all cores, with no GPU. */
isomarch_status isomarch_extract_on_cpu(const isomarch_volume* volume,
                                        const isomarch_extract_options* options,
                                        isomarch_mesh** mesh);

#ifdef __cplusplus
}
#endif

#endif
