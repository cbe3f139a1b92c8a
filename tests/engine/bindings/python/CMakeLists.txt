isomarch_tests(tensors BOTH_BACKENDS
    SOURCES tensor_mesher_test.cpp
    LIBRARIES isomarch_test_gpu isomarch::tensors)

set(pytest ${ISOMARCH_PYTHON} -B -m pytest -q -p no:cacheprovider)
add_test(NAME python COMMAND ${pytest} --ignore cuda_test.py WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME python-cuda COMMAND ${pytest} cuda_test.py WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python python-cuda PROPERTIES ENVIRONMENT
    "ISOMARCH=$<TARGET_FILE:isomarch_cli>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
# It reads how much memory the whole GPU has free. Without CUDA, pytest finds no test and says 5.
set_tests_properties(python-cuda PROPERTIES RUN_SERIAL ON SKIP_RETURN_CODE 5)
