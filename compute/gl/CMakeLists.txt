find_program(ISOMARCH_GLAD glad REQUIRED)
find_path(ISOMARCH_EGL_HEADERS EGL/egl.h REQUIRED)

set(glad ${PROJECT_BINARY_DIR}/generated/glad)
add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${ISOMARCH_GLAD} --quiet --reproducible --api gl:core=4.5
            --extensions GL_KHR_shader_subgroup --out-path ${glad} c --mx
    COMMENT "Generating the OpenGL loader"
    VERBATIM)

# A function table per context, hidden and renamed: anything less collides with a host's own glad.
add_library(isomarch_glad INTERFACE)
target_include_directories(isomarch_glad SYSTEM INTERFACE ${glad}/include)
target_compile_definitions(isomarch_glad INTERFACE
    GladGLContext=IsomarchGLFunctions
    gladLoadGLContext=isomarch_load_gl
    gladLoadGLContextUserPtr=isomarch_load_gl_with)
set_source_files_properties(${glad}/src/gl.c PROPERTIES COMPILE_OPTIONS -w)

isomarch_module(gl
    SOURCES buffer.cpp context.cpp device.cpp fence.cpp handle.cpp headless_context.cpp program.cpp
            scope.cpp texture.cpp timeline.cpp ${glad}/src/gl.c
    PUBLIC isomarch::base
    PRIVATE $<BUILD_INTERFACE:isomarch_glad> fmt::fmt glm::glm)
set_target_properties(isomarch_gl PROPERTIES C_VISIBILITY_PRESET hidden)
target_include_directories(isomarch_gl SYSTEM PRIVATE ${ISOMARCH_EGL_HEADERS})
