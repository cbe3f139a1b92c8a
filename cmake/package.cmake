# What is installed beside the libraries, and the archives that CPack makes of it all.
include(CMakePackageConfigHelpers)

get_property(ISOMARCH_MODULES GLOBAL PROPERTY ISOMARCH_MODULES)
get_property(ISOMARCH_NEEDS GLOBAL PROPERTY ISOMARCH_NEEDS)
set(package ${PROJECT_BINARY_DIR}/generated/package)
configure_file(cmake/isomarch-config.cmake.in ${package}/isomarch-config.cmake @ONLY)
write_basic_package_version_file(${package}/isomarch-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
file(GLOB find_modules cmake/find/Find*.cmake)
install(DIRECTORY ${package}/ DESTINATION ${ISOMARCH_PACKAGE_DIR})
install(FILES ${find_modules} cmake/find/import_library.cmake DESTINATION ${ISOMARCH_PACKAGE_DIR})

isomarch_install_programs(engine/cli viewer)
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/isomarch)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/isomarch)
isomarch_install_notices(${CMAKE_INSTALL_DATADIR}/doc/isomarch/notices fonts-inter libimgui-dev)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/isomarch PATTERN build EXCLUDE)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_GENERATOR DEB TGZ)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
endif()
set(CPACK_PACKAGE_CONTACT "The Isomarch contributors")
set(CPACK_PACKAGE_DESCRIPTION "Turns volumes and distance fields into sound triangle meshes with
OpenGL 4.5 or Vulkan 1.2. Holds the programs, and the C++ library with its CMake package.")
set(CPACK_PACKAGE_FILE_NAME isomarch-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# EGL, GLX and the drivers are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
if(BUILD_SHARED_LIBS)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
else()
    # For hosts that link the optional modules.
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", glslang-dev, libbz2-dev, libdcmtk-dev, libdeflate-dev, \
libfmt-dev, libnifti2-dev, libopenjp2-7-dev, libpugixml-dev, libsqlite3-dev, libstb-dev, libtbb-dev, libteem-dev, \
libtiff-dev, libvulkan-dev, libzip-dev, zlib1g-dev")
endif()
include(CPack)
