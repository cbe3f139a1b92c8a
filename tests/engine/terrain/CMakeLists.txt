isomarch_tests(terrain
    SOURCES editing_test.cpp frame_test.cpp loading_test.cpp worlds.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry)
