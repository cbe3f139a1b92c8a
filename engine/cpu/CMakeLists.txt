isomarch_find_or_leave(ISOMARCH_BUILD_CPU TBB)

isomarch_module(cpu
    SOURCES count.cpp cpu.cpp cpu_tiles.cpp edge_batch.cpp missing.cpp signs.cpp
            triangles.cpp vertices.cpp
    PUBLIC isomarch::core
    PRIVATE fmt::fmt glm::glm TBB::tbb)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # These let loops with roots and selections become vector code, and change no result.
    target_compile_options(isomarch_cpu PRIVATE -fno-math-errno -fno-trapping-math)
endif()
