isomarch_tests(render SOURCES renderer_test.cpp LIBRARIES isomarch_test_gpu)
