# Debian's package file for libzip fails unless its tools are installed too.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(LibZip zip zip.h)
