# A release's folder is never edited: its programs stand for those of users.
find_package(OpenGL REQUIRED COMPONENTS EGL)

set(cpu_needs isomarch::cpu isomarch::geometry)
set(files_needs isomarch::io)
set(gpu_needs isomarch::isomarch OpenGL::EGL)
set(terrain_needs isomarch::isomarch)
foreach(program cpu files gpu terrain)
    set(target isomarch-compat-1.0-${program})
    add_executable(${target} 1.0/${program}.cpp)
    target_link_libraries(${target} PRIVATE ${${program}_needs})
    isomarch_configure(${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,Debug>:-O0>)
    add_test(NAME compat-1.0-${program} COMMAND ${target})
endforeach()

get_target_property(reads_worlds isomarch_io ISOMARCH_READS_WORLD)
if(reads_worlds)
    add_executable(isomarch-compat-formats formats/worlds.cpp)
    target_link_libraries(isomarch-compat-formats PRIVATE isomarch::isomarch isomarch::io)
    target_compile_definitions(isomarch-compat-formats PRIVATE ISOMARCH_FORMATS="${CMAKE_CURRENT_SOURCE_DIR}/formats")
    isomarch_configure(isomarch-compat-formats)
    add_test(NAME compat-formats COMMAND isomarch-compat-formats)
endif()

add_test(NAME compat-1.0-commands
    COMMAND ${ISOMARCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/1.0/commands.py
            $<TARGET_FILE:isomarch_cli>)
if(ISOMARCH_BUILD_VIEWER)
    add_test(NAME compat-1.0-viewer
        COMMAND xvfb-run -a ${ISOMARCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/1.0/viewer.py
                $<TARGET_FILE:isomarch_viewer>)
    set_tests_properties(compat-1.0-viewer PROPERTIES ENVIRONMENT ${window_environment})
endif()

# Release 1.1.
set(programs cpu gpu)
set(cpu_needs isomarch::cpu isomarch::geometry isomarch::io)
set(gpu_needs isomarch::isomarch OpenGL::EGL)
if(TARGET isomarch::vulkan)
    list(APPEND programs vulkan)
    set(vulkan_needs isomarch::vulkan)
endif()
foreach(program IN LISTS programs)
    set(target isomarch-compat-1.1-${program})
    add_executable(${target} 1.1/${program}.cpp)
    target_link_libraries(${target} PRIVATE ${${program}_needs})
    isomarch_configure(${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release,Debug>:-O0>)
    add_test(NAME compat-1.1-${program} COMMAND ${target})
endforeach()

if(ISOMARCH_BUILD_C)
    add_executable(isomarch-compat-1.1-c 1.1/program.c)
    target_link_libraries(isomarch-compat-1.1-c PRIVATE isomarch::c)
    isomarch_configure(isomarch-compat-1.1-c)
    # Only C++'s flags link the sanitizers that the library may need.
    set_target_properties(isomarch-compat-1.1-c PROPERTIES
        C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
    add_test(NAME compat-1.1-c COMMAND isomarch-compat-1.1-c)
endif()

add_test(NAME compat-1.1-commands
    COMMAND ${ISOMARCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/1.1/commands.py
            $<TARGET_FILE:isomarch_cli>)
if(ISOMARCH_BUILD_VIEWER)
    add_test(NAME compat-1.1-viewer
        COMMAND xvfb-run -a ${ISOMARCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/1.1/viewer.py
                $<TARGET_FILE:isomarch_viewer>)
    set_tests_properties(compat-1.1-viewer PROPERTIES ENVIRONMENT ${window_environment})
endif()
if(ISOMARCH_BUILD_PYTHON)
    add_test(NAME compat-1.1-python
        COMMAND ${ISOMARCH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/1.1/package.py)
    set_tests_properties(compat-1.1-python PROPERTIES
        ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
