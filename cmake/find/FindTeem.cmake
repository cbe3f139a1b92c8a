# teem's own package file gives a target that cannot be linked.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(Teem teem teem/nrrd.h)
