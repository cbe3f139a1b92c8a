list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
foreach(package BZip2 Nifti2 TinyGLTF tinyobjloader ZLIB)
    find_package(${package} REQUIRED)
endforeach()
foreach(format DICOM JPEG2000 NRRD PNG TIFF XML ZIP)
    get_target_property(reads_${format} isomarch_io ISOMARCH_READS_${format})
endforeach()

add_library(isomarch_test_files STATIC files.cpp seeds.cpp)
isomarch_configure(isomarch_test_files)
target_link_libraries(isomarch_test_files PUBLIC isomarch::io PRIVATE Catch2::Catch2 ZLIB::ZLIB fmt::fmt)

set(sources
    mesh/mesh_file_test.cpp model/formats_test.cpp model/model_test.cpp volume/binary_header_test.cpp
    volume/label_names_test.cpp volume/text_header_test.cpp)
set(libraries
    isomarch::io BZip2::BZip2 Nifti2::Nifti2 TinyGLTF::TinyGLTF tinyobjloader::tinyobjloader_double
    ZLIB::ZLIB glm::glm isomarch_test_files)
if(reads_DICOM)
    find_package(DCMTK CONFIG REQUIRED)
    list(APPEND sources
        volume/dicom_placing_test.cpp volume/dicom_segmentation_test.cpp volume/dicom_test.cpp)
    list(APPEND libraries DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls)
endif()
if(reads_JPEG2000)
    find_package(OpenJp2 MODULE REQUIRED)
    list(APPEND sources volume/jpeg2000_test.cpp)
    list(APPEND libraries OpenJp2::OpenJp2)
endif()
if(reads_ZIP)
    find_package(LibZip MODULE REQUIRED)
    list(APPEND sources volume/zip_test.cpp)
    list(APPEND libraries LibZip::LibZip)
endif()
if(reads_XML)
    list(APPEND sources volume/vti_test.cpp)
endif()
if(reads_PNG)
    list(APPEND sources volume/png_test.cpp)
endif()
if(reads_TIFF)
    find_package(TIFF REQUIRED)
    list(APPEND sources volume/tiff_test.cpp)
    list(APPEND libraries TIFF::TIFF)
endif()

isomarch_tests(io SOURCES ${sources} LIBRARIES ${libraries})
target_compile_definitions(isomarch-test-io PRIVATE
    ISOMARCH_READS_NRRD=${reads_NRRD} ISOMARCH_READS_XML=${reads_XML})
