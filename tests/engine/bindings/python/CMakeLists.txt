isomarch_tests(tensors BOTH_BACKENDS
    SOURCES tensor_mesher_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::tensors)

add_test(NAME python
    COMMAND ${ISOMARCH_PYTHON} -B -m pytest -q -p no:cacheprovider
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES ENVIRONMENT
    "ISOMARCH=$<TARGET_FILE:isomarch_cli>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
