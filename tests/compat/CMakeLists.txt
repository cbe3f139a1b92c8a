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
