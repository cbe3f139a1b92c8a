# These programs are hosts: they make their own context and load their own functions.
find_package(GLEW REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)

add_library(isomarch_test_host OBJECT host_context.cpp loader_test.cpp)
isomarch_configure(isomarch_test_host)
isomarch_optimise_lightly(isomarch_test_host)
target_link_libraries(isomarch_test_host
    PUBLIC isomarch::isomarch isomarch_test_support OpenGL::EGL
    PRIVATE Catch2::Catch2)

# Their version differs from the library's, so that the function tables do too.
isomarch_generate_glad(host_glad API gl:core=4.6)
isomarch_generate_glad(host_glad_mx API gl:core=4.6 OPTIONS --mx)

isomarch_tests(guest
    SOURCES contexts_test.cpp host_data_test.cpp host_state.cpp host_state_test.cpp loader_glad.cpp
            readback_test.cpp ${host_glad_SOURCE}
    LIBRARIES isomarch_test_host isomarch_host_glad)
isomarch_tests(guest-glad-mx
    SOURCES loader_glad_mx.cpp ${host_glad_mx_SOURCE}
    LIBRARIES isomarch_test_host isomarch_host_glad_mx)
isomarch_tests(guest-glew SOURCES loader_glew.cpp LIBRARIES isomarch_test_host GLEW::GLEW)

if(TARGET isomarch::vulkan)
    isomarch_tests(guest-vulkan
        SOURCES vulkan/append_test.cpp vulkan/device_test.cpp vulkan/engine.cpp vulkan/image_test.cpp
                vulkan/recording_test.cpp
        LIBRARIES isomarch_test_vulkan isomarch_test_support)
endif()
