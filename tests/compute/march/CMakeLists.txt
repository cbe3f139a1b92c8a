isomarch_tests(march
    SOURCES dispatch_test.cpp mesh_rules_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::geometry isomarch::march)
