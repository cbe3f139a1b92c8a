# Debian's package file for OpenJPEG fails unless its tools are installed too.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(OpenJp2 openjp2 openjpeg.h openjpeg-2.6 openjpeg-2.5)
