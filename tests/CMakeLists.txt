find_package(Catch2 REQUIRED)

# isomarch_tests(NAME SOURCES ... LIBRARIES ...): the Catch2 program isomarch-test-NAME.
function(isomarch_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    set(target isomarch-test-${name})
    add_executable(${target} ${arg_SOURCES})
    isomarch_configure(${target})
    # Catch2's macros take long to optimise, and gain nothing from it.
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} Catch2::Catch2WithMain fmt::fmt)
    add_test(NAME ${name} COMMAND ${target})
endfunction()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(extract)
add_subdirectory(render)
if(ISOMARCH_BUILD_CPU)
    add_subdirectory(cpu)
endif()
if(ISOMARCH_BUILD_GEOMETRY)
    add_subdirectory(geometry)
endif()
