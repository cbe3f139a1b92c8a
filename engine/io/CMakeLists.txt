isomarch_find_or_leave(ISOMARCH_BUILD_IO BZip2 Nifti2 nlohmann_json Threads ZLIB)

isomarch_module(io
    SOURCES
        label_names.cpp mesh_file.cpp volume_file.cpp world_file.cpp
        files/decoder.cpp files/input_file.cpp files/output_file.cpp files/text.cpp
        mesh/arrays.cpp mesh/binary.cpp mesh/encoder.cpp mesh/gifti.cpp mesh/glb.cpp mesh/obj.cpp
        mesh/ply.cpp mesh/stl.cpp mesh/vtp.cpp mesh/xml.cpp
        model/glb.cpp model/gltf_accessor.cpp model/model.cpp model/obj.cpp model/ply.cpp
        model/polygon.cpp model/stl.cpp
        volume/cube.cpp volume/formats.cpp volume/metaimage.cpp volume/mgh.cpp volume/mrc.cpp
        volume/nifti.cpp volume/npy.cpp volume/raw.cpp
        volume/common/array.cpp volume/common/data_files.cpp volume/common/decode.cpp
        volume/common/folder.cpp volume/common/layout.cpp volume/common/reorient.cpp
        volume/common/source.cpp volume/common/stack.cpp
        volume/vtk/image_data.cpp volume/vtk/legacy.cpp
    PUBLIC isomarch::core
    PRIVATE
        BZip2::BZip2 fmt::fmt glm::glm Nifti2::Nifti2 nlohmann_json::nlohmann_json Threads::Threads
        ZLIB::ZLIB)

find_package(LibDeflate QUIET)
if(LibDeflate_FOUND)
    target_link_libraries(isomarch_io PRIVATE LibDeflate::LibDeflate)
    target_compile_definitions(isomarch_io PRIVATE ISOMARCH_WITH_LIBDEFLATE)
endif()

# The option ISOMARCH_WITH_<format>: AUTO takes in the format if its library is found. It is of no use
# without the format that it is WITHIN.
function(isomarch_optional_format format)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "WITHIN" "PACKAGE;SOURCES;LIBRARIES")
    set(option ISOMARCH_WITH_${format})
    set(${option} AUTO CACHE STRING "Support ${format} files: ON, OFF, or AUTO for when it can be")
    if(${option} STREQUAL "AUTO")
        find_package(${arg_PACKAGE} QUIET)
    elseif(${option})
        find_package(${arg_PACKAGE} REQUIRED)
    endif()

    list(GET arg_PACKAGE 0 package)
    set(enabled false)
    if(${option} AND ${package}_FOUND AND (NOT arg_WITHIN OR reads_${arg_WITHIN}))
        set(enabled true)
        target_sources(isomarch_io PRIVATE ${arg_SOURCES})
        target_link_libraries(isomarch_io PRIVATE ${arg_LIBRARIES})
    else()
        message(STATUS "Isomarch goes without ${format}, which needs ${package} ${arg_WITHIN}")
    endif()
    set(reads_${format} ${enabled} PARENT_SCOPE)
    target_compile_definitions(isomarch_io PRIVATE ${option}=${enabled})
    set_property(TARGET isomarch_io PROPERTY ISOMARCH_READS_${format} ${enabled})
endfunction()

isomarch_optional_format(DICOM
    PACKAGE DCMTK CONFIG
    SOURCES
        volume/dicom/dicom.cpp volume/dicom/file.cpp volume/dicom/header.cpp volume/dicom/jpeg.cpp
        volume/dicom/pixels.cpp volume/dicom/planes.cpp volume/dicom/segmentation.cpp
        volume/dicom/series.cpp volume/dicom/slices.cpp volume/dicom/uneven.cpp
    LIBRARIES DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls)
isomarch_optional_format(JPEG2000 WITHIN DICOM
    PACKAGE OpenJp2 MODULE SOURCES volume/dicom/jpeg2000.cpp LIBRARIES OpenJp2::OpenJp2)
isomarch_optional_format(ZIP WITHIN DICOM
    PACKAGE LibZip MODULE SOURCES volume/dicom/zip.cpp LIBRARIES LibZip::LibZip)
isomarch_optional_format(3MF
    PACKAGE LibZip MODULE SOURCES files/zip_writer.cpp mesh/3mf.cpp LIBRARIES LibZip::LibZip)
isomarch_optional_format(NRRD
    PACKAGE Teem MODULE SOURCES volume/nrrd.cpp volume/slicer_segments.cpp LIBRARIES Teem::Teem)
isomarch_optional_format(PNG PACKAGE Stb MODULE SOURCES volume/png.cpp LIBRARIES Stb::Stb)
isomarch_optional_format(TIFF
    PACKAGE TIFF 4.5
    SOURCES volume/tiff/description.cpp volume/tiff/file.cpp volume/tiff/tiff.cpp
    LIBRARIES TIFF::TIFF)
isomarch_optional_format(XML
    PACKAGE pugixml 1.11 CONFIG
    SOURCES volume/vtk/vti.cpp volume/vtk/xml_array.cpp volume/vtk/xml_file.cpp
    LIBRARIES pugixml::pugixml)
isomarch_optional_format(WORLD
    PACKAGE Sqlite MODULE SOURCES world/database.cpp world/sqlite_storage.cpp LIBRARIES Sqlite::Sqlite)
if(reads_TIFF AND reads_XML)
    target_sources(isomarch_io PRIVATE volume/tiff/ome.cpp)
endif()
if(CMAKE_UNITY_BUILD)
    isomarch_unify(isomarch_io)
endif()
