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
    ISOMARCH_SAMPLE_BOOLEAN = 1,
    ISOMARCH_SAMPLE_UINT8 = 2,
    ISOMARCH_SAMPLE_INT8 = 3,
    ISOMARCH_SAMPLE_UINT16 = 4,
    ISOMARCH_SAMPLE_INT16 = 5,
    ISOMARCH_SAMPLE_UINT32 = 6,
    ISOMARCH_SAMPLE_INT32 = 7,
    ISOMARCH_SAMPLE_UINT64 = 8,
    ISOMARCH_SAMPLE_INT64 = 9,
    ISOMARCH_SAMPLE_FLOAT16 = 10,
    ISOMARCH_SAMPLE_FLOAT32 = 11,
    ISOMARCH_SAMPLE_FLOAT64 = 12
};

/* Which samples are inside. One is above if `value >= level`. */
typedef int32_t isomarch_side;
enum { ISOMARCH_SIDE_ABOVE = 1, ISOMARCH_SIDE_BELOW = 2 };

/* The order of a stored array's axes, slowest first. */
typedef int32_t isomarch_axis_order;
enum { ISOMARCH_AXES_ZYX = 0, ISOMARCH_AXES_XYZ = 1 };

/* Automatic is what the file's name says, or else little. */
typedef int32_t isomarch_byte_order;
enum { ISOMARCH_ENDIAN_AUTO = 0, ISOMARCH_ENDIAN_LITTLE = 1, ISOMARCH_ENDIAN_BIG = 2 };

/* Whether NaN is outside, or the cells with such a corner are left out. */
typedef int32_t isomarch_missing;
enum { ISOMARCH_MISSING_OUTSIDE = 0, ISOMARCH_MISSING_SKIP = 1 };

/* Per frame, a surface never waits for the GPU, and keeps its mesh if the new one has no room. */
typedef int32_t isomarch_extract_mode;
enum { ISOMARCH_EXTRACT_EXACT = 0, ISOMARCH_EXTRACT_PER_FRAME = 1 };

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
    isomarch_axis_order axes;
    /* Mirrors along each of the axes that result. */
    int32_t flip[3];
    /* For a file of bare samples. */
    int32_t raw_size[3];
    isomarch_sample_type raw_type;
    uint64_t raw_offset;
    isomarch_byte_order raw_endian;
    int32_t reserved;
} isomarch_read_options;

typedef struct isomarch_extract_options {
    size_t struct_size;
    double level;
    /* By default, the side that the volume or field names. */
    isomarch_side inside;
    /* Closes the mesh half a step beyond the outer samples. */
    int32_t cap;
    isomarch_missing missing;
    isomarch_extract_mode mode;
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
