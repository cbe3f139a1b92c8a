isomarch_tests(terrain BOTH_BACKENDS
    SOURCES editing_test.cpp frame_test.cpp loading_test.cpp worlds.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry)
isomarch_tests(world BOTH_BACKENDS
    SOURCES world/detail_test.cpp world/drawn.cpp world/editing_test.cpp world/saving_test.cpp
    LIBRARIES isomarch_test_gpu)
