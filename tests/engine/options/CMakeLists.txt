isomarch_tests(options SOURCES options_test.cpp LIBRARIES isomarch::options)
