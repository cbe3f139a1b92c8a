isomarch_module(base
    SOURCES case_table.cpp draft_file.cpp error.cpp formatted.cpp free_list.cpp platform.cpp
    PRIVATE fmt::fmt-header-only ${CMAKE_DL_LIBS})
