isomarch_tests(faults BOTH_BACKENDS
    SOURCES allocation_test.cpp census.cpp churn_test.cpp lost_context_test.cpp
    LIBRARIES isomarch_test_gpu)
