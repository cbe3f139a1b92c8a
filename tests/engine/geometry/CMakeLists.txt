find_package(TBB REQUIRED)

isomarch_tests(geometry
    SOURCES check_test.cpp crossings_test.cpp distance_field_test.cpp finish_test.cpp
            label_meshes_test.cpp measure_test.cpp models.cpp color_by_test.cpp sharpen_test.cpp
            volume_test.cpp
    LIBRARIES isomarch::geometry isomarch_test_support TBB::tbb)
