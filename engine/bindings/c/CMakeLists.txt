# The Python package's library has these too, so they are compiled apart.
add_library(isomarch_c_calls OBJECT
    boundary.cpp context.cpp convert.cpp field.cpp job.cpp mesh.cpp mesh_file.cpp surface.cpp
    volume.cpp world.cpp world_queries.cpp)
target_link_libraries(isomarch_c_calls PUBLIC isomarch::options isomarch::cpu)
if(TARGET isomarch::vulkan)
    target_sources(isomarch_c_calls PRIVATE vulkan.cpp)
    target_link_libraries(isomarch_c_calls PUBLIC isomarch::vulkan)
    # Nothing links this, which keeps the other way compiled and linted.
    add_library(isomarch_c_no_vulkan OBJECT no_vulkan.cpp)
    target_link_libraries(isomarch_c_no_vulkan PRIVATE isomarch_c_calls)
    isomarch_configure(isomarch_c_no_vulkan)
else()
    target_sources(isomarch_c_calls PRIVATE no_vulkan.cpp)
endif()
isomarch_configure(isomarch_c_calls)
isomarch_check_layering()
isomarch_allow_partial_structs(isomarch_c_calls PUBLIC)
target_include_directories(isomarch_c_calls PUBLIC include)
target_compile_definitions(isomarch_c_calls PRIVATE ISOMARCH_VERSION="${PROJECT_VERSION}")
isomarch_optimise_lightly(isomarch_c_calls)

# Windows takes a list of the names where other linkers take a pattern.
function(isomarch_list_c_calls file)
    file(GLOB headers CONFIGURE_DEPENDS include/isomarch/c/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(list EXPORTS)
    foreach(header IN LISTS headers)
        file(READ ${header} text)
        string(REGEX MATCHALL "isomarch_[a-z0-9_]+\\(" calls "${text}")
        list(TRANSFORM calls REPLACE "\\(" "")
        list(APPEND list ${calls})
    endforeach()
    list(JOIN list "\n" list)
    file(CONFIGURE OUTPUT ${file} CONTENT "${list}\n")
endfunction()

# Links the calls into a library that exports nothing but its own names.
function(isomarch_link_c_calls target)
    target_link_libraries(${target} PRIVATE isomarch_c_calls)
    if(WIN32)
        isomarch_list_c_calls(${CMAKE_CURRENT_BINARY_DIR}/exports.def)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
        return()
    endif()
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
    target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${exports})
endfunction()

add_library(isomarch_c SHARED)
add_library(isomarch::c ALIAS isomarch_c)
isomarch_link_c_calls(isomarch_c)
target_include_directories(isomarch_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# Its binary interface is kept, so the number in its name never changes.
set_target_properties(isomarch_c PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
isomarch_install_library(isomarch_c c)

if(ISOMARCH_INSTALL)
    file(RELATIVE_PATH includes_from_library
         ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(isomarch.pc.in isomarch.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/isomarch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
