/* A GPU, through OpenGL 4.5 or Vulkan 1.2. Use a context and all that is made from it, destroying
 * included, from one thread at a time, and on OpenGL from the one on which it is current. */
#ifndef ISOMARCH_C_CONTEXT_H
#define ISOMARCH_C_CONTEXT_H

#include <isomarch/c/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_context isomarch_context;
typedef struct isomarch_vulkan_requirements isomarch_vulkan_requirements;

typedef int32_t isomarch_backend;
enum { ISOMARCH_BACKEND_AUTO = 0, ISOMARCH_BACKEND_OPENGL = 1, ISOMARCH_BACKEND_VULKAN = 2 };

typedef void (*isomarch_function)(void);

typedef struct isomarch_context_options {
    size_t struct_size;
    /* One of those that `isomarch devices` lists. What is left open is chosen to reach hardware. */
    const int32_t* gpu;
    isomarch_backend backend;
    int32_t reserved;
} isomarch_context_options;

typedef struct isomarch_context_info {
    size_t struct_size;
    const char* renderer;
    const char* version;
    isomarch_backend backend;
    int32_t is_software;
} isomarch_context_info;

/* Vulkan's handles, in types that need no header of Vulkan's. */
typedef struct isomarch_vulkan_device {
    size_t struct_size;
    void* instance;
    void* physical_device;
    void* device;
    void* queue;
    /* vkGetInstanceProcAddr. */
    isomarch_function loader;
    uint64_t pipeline_cache;
    uint32_t queue_family;
    int32_t reserved;
} isomarch_vulkan_device;

/* Makes a device or an OpenGL context of its own, with no window. */
isomarch_status isomarch_context_create(const isomarch_context_options* options,
                                        isomarch_context** context);
/* Works in the host's current context. Pass glfwGetProcAddress or its like. */
isomarch_status isomarch_context_attach_opengl(isomarch_function (*get_proc_address)(const char*),
                                               isomarch_context** context);
/* Works on the host's device, which was created with the requirements. */
isomarch_status isomarch_context_attach_vulkan(const isomarch_vulkan_device* device,
                                               isomarch_context** context);
void isomarch_context_destroy(isomarch_context* context);

/* What these give lasts as long as the context. */
isomarch_status isomarch_context_get_info(const isomarch_context* context,
                                          isomarch_context_info* info);
isomarch_status isomarch_context_get_vulkan(const isomarch_context* context,
                                            isomarch_vulkan_device* device);

/* Adds what Isomarch needs to a VkDeviceCreateInfo, which then points into the requirements. */
isomarch_status isomarch_vulkan_requirements_create(void* device_create_info,
                                                    isomarch_vulkan_requirements** requirements);
void isomarch_vulkan_requirements_destroy(isomarch_vulkan_requirements* requirements);

/* Between these, all work goes into the host's VkCommandBuffer, and a call that would wait fails.
 * The host submits it, and then signals the timeline VkSemaphore with the value. */
isomarch_status isomarch_context_begin_recording(isomarch_context* context, void* command_buffer,
                                                 uint64_t timeline, uint64_t value);
isomarch_status isomarch_context_end_recording(isomarch_context* context);

#ifdef __cplusplus
}
#endif

#endif
