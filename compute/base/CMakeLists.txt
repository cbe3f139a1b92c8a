isomarch_module(base
    SOURCES case_table.cpp error.cpp formatted.cpp free_list.cpp system/draft_file.cpp
            system/${ISOMARCH_SYSTEM}/open_file.cpp system/${ISOMARCH_SYSTEM}/platform.cpp
    PRIVATE fmt::fmt-header-only ${CMAKE_DL_LIBS})
