list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
isomarch_find_or_leave(ISOMARCH_BUILD_IO BZip2 Nifti2 nlohmann_json Threads ZLIB)

isomarch_module(io
    SOURCES
        mesh_file.cpp volume_file.cpp
        files/decoder.cpp files/input_file.cpp files/output_file.cpp files/text.cpp
        mesh/binary.cpp mesh/encoder.cpp mesh/model.cpp mesh/polygon.cpp
        mesh/glb.cpp mesh/obj.cpp mesh/ply.cpp mesh/stl.cpp
        volume/array.cpp volume/decode.cpp volume/folder.cpp volume/formats.cpp volume/layout.cpp
        volume/source.cpp volume/stack.cpp
        volume/metaimage.cpp volume/mrc.cpp volume/nifti.cpp volume/npy.cpp volume/raw.cpp
        volume/vtk.cpp
    PUBLIC isomarch::core
    PRIVATE
        BZip2::BZip2 fmt::fmt glm::glm Nifti2::Nifti2 nlohmann_json::nlohmann_json Threads::Threads
        ZLIB::ZLIB)

# The option ISOMARCH_WITH_<format>: AUTO reads the format if its library is found.
function(isomarch_optional_reader format)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PACKAGE;SOURCES;LIBRARIES")
    set(option ISOMARCH_WITH_${format})
    set(${option} AUTO CACHE STRING "Read ${format} files: ON, OFF, or AUTO for when it can be")
    if(${option} STREQUAL "AUTO")
        find_package(${arg_PACKAGE} QUIET)
    elseif(${option})
        find_package(${arg_PACKAGE} REQUIRED)
    endif()

    list(GET arg_PACKAGE 0 package)
    set(enabled false)
    if(${option} AND ${package}_FOUND)
        set(enabled true)
        target_sources(isomarch_io PRIVATE ${arg_SOURCES})
        target_link_libraries(isomarch_io PRIVATE ${arg_LIBRARIES})
    else()
        message(STATUS "Isomarch will not read ${format}, which needs ${package}")
    endif()
    set_property(SOURCE volume/formats.cpp APPEND PROPERTY COMPILE_DEFINITIONS ${option}=${enabled})
    set_property(TARGET isomarch_io PROPERTY ISOMARCH_READS_${format} ${enabled})
endfunction()

isomarch_optional_reader(DICOM
    PACKAGE DCMTK CONFIG
    SOURCES volume/dicom.cpp volume/dicom_file.cpp volume/dicom_jpeg.cpp
    LIBRARIES DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls)
isomarch_optional_reader(NRRD PACKAGE Teem MODULE SOURCES volume/nrrd.cpp LIBRARIES Teem::Teem)
isomarch_optional_reader(PNG PACKAGE Stb MODULE SOURCES volume/png.cpp LIBRARIES Stb::Stb)
isomarch_optional_reader(TIFF
    PACKAGE TIFF 4.5
    SOURCES volume/tiff.cpp volume/tiff_description.cpp volume/tiff_file.cpp
    LIBRARIES TIFF::TIFF)
