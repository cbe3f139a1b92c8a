isomarch_tests(geometry
    SOURCES measure_test.cpp models.cpp
    LIBRARIES isomarch::geometry)
