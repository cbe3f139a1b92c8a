/* Samples on the GPU, and the GLSL that makes them. */
#ifndef ISOMARCH_C_FIELD_H
#define ISOMARCH_C_FIELD_H

#include <isomarch/c/context.h>
#include <isomarch/c/volume.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_shader isomarch_shader;
typedef struct isomarch_field isomarch_field;

/* Some bytes of a host's buffer: OpenGL's name for it, or a VkBuffer. */
typedef struct isomarch_buffer_slice {
    uint64_t buffer;
    uint64_t offset;
    uint64_t size;
} isomarch_buffer_slice;

/* A block or a sampler of the GLSL, and the host's object for it. */
typedef struct isomarch_resource {
    size_t struct_size;
    const char* name;
    isomarch_buffer_slice buffer;
    /* OpenGL's names, or a VkImageView, a VkSampler and a VkImageLayout. */
    uint64_t texture;
    uint64_t sampler;
    int32_t vulkan_layout;
    int32_t reserved;
} isomarch_resource;

typedef struct isomarch_shader_options {
    size_t struct_size;
    /* What messages call the source. */
    const char* name;
    /* The function to sample, by default `map`. */
    const char* entry;
    /* Its steepest slope, to skip empty space. By default that of the source's comment. */
    const double* lipschitz;
    const isomarch_resource* resources;
    size_t resource_count;
} isomarch_shader_options;

/* One level of a host's 3-D VkImage. */
typedef struct isomarch_vulkan_image {
    size_t struct_size;
    uint64_t image;
    int32_t format;
    int32_t layout;
    uint32_t extent[3];
    uint32_t mip_level;
} isomarch_vulkan_image;

/* Compiles a `float map(vec3 p)` that is negative inside. */
isomarch_status isomarch_shader_create(const isomarch_context* context, const char* source,
                                       const isomarch_shader_options* options,
                                       isomarch_shader** shader);
void isomarch_shader_destroy(isomarch_shader* shader);
/* Sets a uniform for later sampling. */
isomarch_status isomarch_shader_set(isomarch_shader* shader, const char* name, const double* values,
                                    size_t count);
isomarch_status isomarch_shader_set_resource(isomarch_shader* shader,
                                             const isomarch_resource* resource);

isomarch_status isomarch_field_from_volume(const isomarch_context* context,
                                           const isomarch_volume* volume, isomarch_field** field);
/* With `resolution` samples along the longest side of the bounds, or if null of the shader's. */
isomarch_status isomarch_field_from_shader(const isomarch_context* context,
                                           const isomarch_shader* shader,
                                           const isomarch_bounds* bounds, int32_t resolution,
                                           isomarch_field** field);
/* These read the host's samples in place. A texture or an image knows its size and type, so its
 * `info` needs neither, and may be null. */
isomarch_status isomarch_field_from_buffer(const isomarch_context* context,
                                           const isomarch_buffer_slice* samples,
                                           const isomarch_volume_info* info,
                                           isomarch_field** field);
isomarch_status isomarch_field_from_texture(const isomarch_context* context, uint32_t texture,
                                            const isomarch_volume_info* info,
                                            isomarch_field** field);
isomarch_status isomarch_field_from_image(const isomarch_context* context,
                                          const isomarch_vulkan_image* image,
                                          const isomarch_volume_info* info, isomarch_field** field);
void isomarch_field_destroy(isomarch_field* field);

isomarch_status isomarch_field_get_info(const isomarch_field* field, isomarch_volume_info* info);
/* Replaces the box at `origin` with samples of the field's type. */
isomarch_status isomarch_field_update(isomarch_field* field, const int32_t origin[3],
                                      const isomarch_volume* samples);
/* Samples a shader again: in a box, or everywhere if that is null. */
isomarch_status isomarch_field_resample(isomarch_field* field, const isomarch_shader* shader,
                                        const isomarch_region* region);

#ifdef __cplusplus
}
#endif

#endif
