isomarch_tests(terrain BOTH_BACKENDS
    SOURCES editing_test.cpp frame_test.cpp loading_test.cpp worlds.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry)

# Apart from the tests, which are hardly optimised, since it welds millions of vertices.
add_library(isomarch_test_drawn STATIC world/drawn.cpp)
isomarch_configure(isomarch_test_drawn)
target_link_libraries(isomarch_test_drawn PUBLIC isomarch_test_gpu)

isomarch_tests(world BOTH_BACKENDS
    SOURCES world/detail_test.cpp world/editing_test.cpp world/saving_test.cpp
    LIBRARIES isomarch_test_drawn)
