isomarch_tests(core SOURCES statistics_test.cpp volume_test.cpp LIBRARIES isomarch::core)
