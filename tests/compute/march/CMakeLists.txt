isomarch_tests(march SOURCES mesh_rules_test.cpp LIBRARIES isomarch_test_gpu isomarch::geometry)
