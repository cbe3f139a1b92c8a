isomarch_tests(viewer
    SOURCES modes_test.cpp orbit_test.cpp workspace_test.cpp
    LIBRARIES isomarch::viewer_model isomarch_test_files isomarch_test_gpu)

add_test(NAME window
    COMMAND ${ISOMARCH_PYTHON} -B -m unittest window_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(window PROPERTIES
    ENVIRONMENT "ISOMARCH_VIEWER=$<TARGET_FILE:isomarch_viewer>;${window_environment}")
