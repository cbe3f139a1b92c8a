isomarch_tests(field BOTH_BACKENDS
    SOURCES field_shader_test.cpp find_bounds_test.cpp glsl_test.cpp host_buffer_test.cpp loop_guard_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry)
