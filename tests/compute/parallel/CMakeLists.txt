isomarch_tests(parallel BOTH_BACKENDS
    SOURCES append_buffer_test.cpp prefix_sum_test.cpp
    LIBRARIES isomarch_test_gpu)
