list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(BZip2 REQUIRED)
find_package(Nifti2 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

isomarch_module(io
    SOURCES
        mesh_file.cpp volume_file.cpp
        files/decoder.cpp files/input_file.cpp files/output_file.cpp files/text.cpp
        mesh/encoder.cpp mesh/obj.cpp
        volume/array.cpp volume/decode.cpp volume/source.cpp
        volume/nifti.cpp volume/npy.cpp
    PUBLIC isomarch::core
    PRIVATE BZip2::BZip2 fmt::fmt glm::glm Nifti2::Nifti2 Threads::Threads ZLIB::ZLIB)
