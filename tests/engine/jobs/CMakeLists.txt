isomarch_tests(jobs
    SOURCES compare_test.cpp export_test.cpp input_test.cpp tiles_test.cpp
    LIBRARIES isomarch::jobs isomarch::cpu isomarch_test_files isomarch_test_gpu)
