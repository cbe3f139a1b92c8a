isomarch_tests(core
    SOURCES case_table_test.cpp volume_test.cpp
    LIBRARIES isomarch::core)
