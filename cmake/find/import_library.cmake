include(FindPackageHandleStandardArgs)

# The body of Find<package>.cmake for one library and one header. Defines <package>::<package>.
macro(isomarch_import_library package library header)
    find_path(${package}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN})
    find_library(${package}_LIBRARY ${library})
    find_package_handle_standard_args(${package}
        REQUIRED_VARS ${package}_LIBRARY ${package}_INCLUDE_DIR)
    if(${package}_FOUND AND NOT TARGET ${package}::${package})
        add_library(${package}::${package} UNKNOWN IMPORTED)
        set_target_properties(${package}::${package} PROPERTIES
            IMPORTED_LOCATION ${${package}_LIBRARY}
            INTERFACE_INCLUDE_DIRECTORIES ${${package}_INCLUDE_DIR})
    endif()
endmacro()
