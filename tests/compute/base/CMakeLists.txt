isomarch_tests(base SOURCES case_table_test.cpp LIBRARIES isomarch::base)
