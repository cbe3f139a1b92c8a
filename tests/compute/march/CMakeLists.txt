isomarch_tests(march BOTH_BACKENDS
    SOURCES dispatch_test.cpp mesh_rules_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry isomarch::march)
