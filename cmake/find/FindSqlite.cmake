# CMake's own module names its target unlike its package, which the installed package relies on.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(Sqlite sqlite3 sqlite3.h)
