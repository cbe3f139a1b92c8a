# Debian's own package file for nifti_clib names files that it lacks.
include(${CMAKE_CURRENT_LIST_DIR}/import_library.cmake)
isomarch_import_library(Nifti2 nifti2 nifti2_io.h nifti)

# As a static library it needs its layer over zlib.
find_library(Nifti2_ZNZ_LIBRARY znz)
if(Nifti2_FOUND AND Nifti2_ZNZ_LIBRARY)
    set_property(TARGET Nifti2::Nifti2 PROPERTY INTERFACE_LINK_LIBRARIES
                 ${Nifti2_ZNZ_LIBRARY} $<TARGET_NAME_IF_EXISTS:ZLIB::ZLIB>)
endif()
