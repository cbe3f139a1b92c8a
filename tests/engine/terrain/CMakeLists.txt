isomarch_tests(terrain BOTH_BACKENDS
    SOURCES editing_test.cpp frame_test.cpp loading_test.cpp worlds.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry)
