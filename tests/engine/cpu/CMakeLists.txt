find_package(TBB REQUIRED)

isomarch_tests(cpu
    SOURCES cpu_test.cpp random_job.cpp
    LIBRARIES isomarch::cpu isomarch_test_gpu TBB::tbb)
