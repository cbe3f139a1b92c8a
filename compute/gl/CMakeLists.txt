# Of WGL or EGL we take only the declarations, so that building needs none of the system's.
if(WIN32)
    set(adapters windows/wgl.cpp)
    set(adapters_api wgl=1.0)
    set(adapters_extensions WGL_ARB_create_context WGL_ARB_create_context_profile
                            WGL_ARB_create_context_robustness WGL_ARB_pbuffer WGL_ARB_pixel_format)
else()
    set(adapters posix/egl.cpp)
    set(adapters_api egl=1.5)
    set(adapters_extensions EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_device
                            EGL_KHR_no_config_context)
endif()
isomarch_generate_glad(glad
    API gl:core=4.5 ${adapters_api}
    EXTENSIONS GL_EXT_memory_object GL_KHR_shader_subgroup ${adapters_extensions}
    OPTIONS --mx)

# A function table per context, hidden and renamed: anything less collides with a host's own glad.
target_compile_definitions(isomarch_glad INTERFACE
    GladGLContext=IsomarchGLFunctions
    gladLoadGLContext=isomarch_load_gl
    gladLoadGLContextUserPtr=isomarch_load_gl_with)

isomarch_module(gl
    SOURCES buffer.cpp context.cpp device.cpp handle.cpp headless_context.cpp program.cpp
            progress.cpp scope.cpp texture.cpp ${adapters} ${glad_SOURCE}
    PUBLIC isomarch::gpu
    PRIVATE $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
set_target_properties(isomarch_gl PROPERTIES C_VISIBILITY_PRESET hidden)
