isomarch_tests(field
    SOURCES field_shader_test.cpp glsl_test.cpp loop_guard_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry)
