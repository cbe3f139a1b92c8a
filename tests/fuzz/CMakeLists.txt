option(ISOMARCH_BUILD_FUZZERS "Link the fuzzers with Clang's libFuzzer; see tests/fuzz/run" OFF)
find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)

add_library(isomarch_fuzz_harness OBJECT harness.cpp)
isomarch_configure(isomarch_fuzz_harness)
target_link_libraries(isomarch_fuzz_harness PUBLIC isomarch::base)

# Only the parsers are traced, since that slows code down and the tests share it.
set(traced -fsanitize=fuzzer-no-link)
if(ISOMARCH_BUILD_FUZZERS)
    target_compile_options(isomarch_io PRIVATE ${traced})
    set(parsers field/glsl/compiler_log.cpp field/glsl/entry.cpp field/glsl/outline.cpp
                field/glsl/tokens.cpp field/glsl/user_glsl.cpp geometry/volume/label_values.cpp
                terrain/world/edits/stored_form.cpp)
    list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/engine/)
    set_property(SOURCE ${parsers} TARGET_DIRECTORY isomarch_field isomarch_geometry isomarch_terrain
                 APPEND PROPERTY COMPILE_OPTIONS ${traced})
endif()

# The program isomarch-fuzz-NAME. Without the option it is only compiled, so that it cannot rot.
function(isomarch_fuzzer name)
    set(target isomarch-fuzz-${name})
    if(ISOMARCH_BUILD_FUZZERS)
        add_executable(${target} ${name}_fuzzer.cpp)
        target_compile_options(${target} PRIVATE ${traced})
        target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${target} OBJECT ${name}_fuzzer.cpp)
    endif()
    isomarch_configure(${target})
    target_link_libraries(${target} PRIVATE isomarch_fuzz_harness fmt::fmt ${ARGN})
endfunction()

isomarch_fuzzer(glsl isomarch::field isomarch_glad glm::glm)
isomarch_fuzzer(model isomarch::io)
isomarch_fuzzer(names isomarch::io)
isomarch_fuzzer(option isomarch::geometry isomarch::io CLI11::CLI11)
isomarch_fuzzer(volume isomarch::io ZLIB::ZLIB)
isomarch_fuzzer(world isomarch::io isomarch::terrain glm::glm)
