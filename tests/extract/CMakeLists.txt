isomarch_tests(extract
    SOURCES mesh_rules_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::march isomarch::geometry)
