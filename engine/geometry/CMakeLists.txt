find_package(TBB REQUIRED)

isomarch_module(geometry
    SOURCES measure.cpp topology.cpp
    PUBLIC isomarch::core
    PRIVATE fmt::fmt glm::glm TBB::tbb)
