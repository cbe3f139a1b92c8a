isomarch_tests(jobs
    SOURCES compare_test.cpp export_test.cpp gpu_failure_test.cpp input_test.cpp missing_test.cpp
            tiles_test.cpp
    LIBRARIES isomarch::options isomarch::cpu isomarch_test_files isomarch_test_gpu)
