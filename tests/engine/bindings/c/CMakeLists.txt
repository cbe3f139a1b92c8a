find_package(OpenGL REQUIRED COMPONENTS EGL)

set(sources boundary_test.cpp files_test.cpp surface_test.cpp world_test.cpp)
set(libraries isomarch::c OpenGL::EGL)
if(TARGET isomarch::vulkan)
    find_package(Vulkan REQUIRED)
    list(APPEND sources vulkan_test.cpp)
    list(APPEND libraries Vulkan::Vulkan)
endif()
isomarch_tests(c BOTH_BACKENDS SOURCES ${sources} LIBRARIES ${libraries})
target_include_directories(isomarch-test-c PRIVATE ${PROJECT_SOURCE_DIR}/compute/base/include)
isomarch_allow_partial_structs(isomarch-test-c PRIVATE)

add_test(NAME c-abi
    COMMAND ${ISOMARCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/abi.py ${CMAKE_C_COMPILER}
            ${PROJECT_SOURCE_DIR}/engine/bindings/c/include $<TARGET_FILE:isomarch_c>)
