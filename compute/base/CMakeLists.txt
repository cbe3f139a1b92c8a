isomarch_module(base SOURCES case_table.cpp error.cpp PRIVATE fmt::fmt)
