# A host on Vulkan. Its own shaders are compiled when it is built; Isomarch compiles its own as it runs.
foreach(stage vert frag)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/mesh_${stage}.h)
    add_custom_command(
        OUTPUT ${header}
        COMMAND Vulkan::glslangValidator --quiet -V --vn mesh_${stage} -o ${header}
                ${CMAKE_CURRENT_SOURCE_DIR}/mesh.${stage}
        DEPENDS mesh.${stage}
        VERBATIM)
    list(APPEND shaders ${header})
endforeach()

add_executable(vulkan_host main.cpp device.cpp frames.cpp pipeline.cpp swapchain.cpp ${shaders})
target_include_directories(vulkan_host SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(vulkan_host PRIVATE isomarch::vulkan Vulkan::Vulkan glfw glm::glm)
