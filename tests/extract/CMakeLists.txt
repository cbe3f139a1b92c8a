isomarch_tests(extract
    SOURCES field_shader_test.cpp indirect_draw_test.cpp mesh_rules_test.cpp
        report_queue_test.cpp surface_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::march isomarch::geometry)
