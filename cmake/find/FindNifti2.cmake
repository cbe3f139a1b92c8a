# Debian's own package file for nifti_clib names files that it lacks.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(Nifti2 nifti2 nifti2_io.h nifti)
