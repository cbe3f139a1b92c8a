# The script `run` builds these as hosts do. Here they meet our warnings, and the linter finds them.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples examples)
add_executable(isomarch_bare_host bare_host/main.cpp)
target_link_libraries(isomarch_bare_host PRIVATE isomarch::isomarch)
add_executable(isomarch_full_host full_host/main.cpp)
target_link_libraries(isomarch_full_host PRIVATE isomarch::cpu isomarch::geometry isomarch::io)

get_property(examples DIRECTORY ${PROJECT_SOURCE_DIR}/docs/examples PROPERTY BUILDSYSTEM_TARGETS)
foreach(target ${examples} game isomarch_bare_host isomarch_full_host)
    isomarch_configure(${target})
endforeach()

if(TARGET isomarch::c)
    add_executable(isomarch_c_example ${PROJECT_SOURCE_DIR}/docs/examples/c/mesh.c)
    target_link_libraries(isomarch_c_example PRIVATE isomarch::c)
    isomarch_configure(isomarch_c_example)
    set_property(TARGET isomarch_c_example PROPERTY LINKER_LANGUAGE CXX) # For the sanitizers' flags.
endif()

if(TARGET vulkan_host)
    isomarch_configure(vulkan_host)
    isomarch_allow_partial_structs(vulkan_host PRIVATE)
    add_test(NAME vulkan-example
             COMMAND xvfb-run -a ${ISOMARCH_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/vulkan_picture.py
                     $<TARGET_FILE:vulkan_host>)
    set_tests_properties(vulkan-example PROPERTIES ENVIRONMENT ${window_environment})
endif()
