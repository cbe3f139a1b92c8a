isomarch_tests(viewer
    SOURCES cell_test.cpp dressing_test.cpp modes_test.cpp sculpting_test.cpp orbit_test.cpp workspace_test.cpp
    LIBRARIES isomarch::viewer_model isomarch_test_files isomarch_test_gpu)

target_compile_definitions(isomarch-test-viewer PRIVATE
    ISOMARCH_FORMATS="${PROJECT_SOURCE_DIR}/tests/compat/formats")

isomarch_tests(viewer-context
    SOURCES context_test.cpp
    LIBRARIES isomarch_viewer_window isomarch::viewer_model
    LAUNCHER xvfb-run --auto-servernum --server-num=200)
set_tests_properties(viewer-context PROPERTIES ENVIRONMENT ${window_environment})

add_test(NAME window
    COMMAND ${ISOMARCH_PYTHON} -B -m unittest window_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(window PROPERTIES
    ENVIRONMENT "ISOMARCH_VIEWER=$<TARGET_FILE:isomarch_viewer>;${window_environment}")
