add_test(NAME cli
    COMMAND ${ISOMARCH_PYTHON} -B -m unittest discover --pattern *_test.py
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cli PROPERTIES ENVIRONMENT
    "ISOMARCH=$<TARGET_FILE:isomarch_cli>;ISOMARCH_WITH_VULKAN=$<TARGET_EXISTS:isomarch::vulkan>")
