isomarch_tests(core SOURCES volume_test.cpp LIBRARIES isomarch::core)
