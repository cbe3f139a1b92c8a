isomarch_tests(extract BOTH_BACKENDS
    SOURCES color_test.cpp indirect_draw_test.cpp lipschitz_test.cpp report_queue_test.cpp
            surface_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::march)
