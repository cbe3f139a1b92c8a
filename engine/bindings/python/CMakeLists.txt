find_package(Stb MODULE REQUIRED)
find_package(TBB REQUIRED)

# What needs no CUDA is apart, so that any GPU can test it.
isomarch_module(tensors INTERNAL
    SOURCES native/tensors/tensor_mesher.cpp
    PUBLIC isomarch::isomarch isomarch::march fmt::fmt glm::glm)
isomarch_embed(isomarch_tensors shaders
    native/tensors/extremes.comp native/tensors/gather.comp native/tensors/unpack.comp)

# ctypes loads it, so it serves every Python.
add_library(isomarch_python MODULE
    native/jobs.cpp native/march.cpp native/picture.cpp native/tensors/cuda_array.cpp
    native/tensors/cuda_driver.cpp)
isomarch_configure(isomarch_python)
isomarch_link_c_calls(isomarch_python)
target_link_libraries(isomarch_python PRIVATE Stb::Stb TBB::tbb)
target_compile_options(isomarch_python PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-math-errno -fno-trapping-math>)
if(TARGET isomarch::vulkan)
    # Not in the unity build, since their Vulkan header must come before any other.
    target_sources(isomarch_python PRIVATE native/tensors/cuda_link.cpp native/tensors/cuda_mesher.cpp)
    target_link_libraries(isomarch_python PRIVATE isomarch::tensors isomarch_glad_vulkan)
endif()

# build/python holds the package as a wheel would, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/isomarch)
set_target_properties(isomarch_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/isomarch isomarch/*.*)
file(MAKE_DIRECTORY ${package})
foreach(source IN LISTS sources)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/isomarch/${source} ${package}/${source} SYMBOLIC)
endforeach()

if(SKBUILD)
    install(TARGETS isomarch_python DESTINATION isomarch)
    install(TARGETS isomarch_cli DESTINATION ${SKBUILD_SCRIPTS_DIR})
    isomarch_install_notices(isomarch/notices)
endif()
