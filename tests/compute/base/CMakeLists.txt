isomarch_tests(base
    SOURCES case_table_test.cpp draft_file_test.cpp free_list_test.cpp LIBRARIES isomarch::base)
