# Of EGL we take only the declarations, so that building needs none of the system's.
isomarch_generate_glad(glad
    API gl:core=4.5 egl=1.5
    EXTENSIONS GL_EXT_memory_object GL_KHR_shader_subgroup
               EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_device
               EGL_KHR_no_config_context
    OPTIONS --mx)

# A function table per context, hidden and renamed: anything less collides with a host's own glad.
target_compile_definitions(isomarch_glad INTERFACE
    GladGLContext=IsomarchGLFunctions
    gladLoadGLContext=isomarch_load_gl
    gladLoadGLContextUserPtr=isomarch_load_gl_with)

isomarch_module(gl
    SOURCES buffer.cpp context.cpp device.cpp handle.cpp headless_context.cpp program.cpp
            progress.cpp scope.cpp texture.cpp ${glad_SOURCE}
    PUBLIC isomarch::gpu
    PRIVATE $<BUILD_INTERFACE:isomarch_glad> fmt::fmt-header-only glm::glm)
set_target_properties(isomarch_gl PROPERTIES C_VISIBILITY_PRESET hidden)
