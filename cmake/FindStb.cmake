# stb as Debian builds it: a library, with no package file.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(Stb stb stb_image.h stb)
