# Debian 12's libdeflate has no package file.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(LibDeflate deflate libdeflate.h)
