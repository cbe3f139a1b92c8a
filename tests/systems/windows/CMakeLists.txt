if(ISOMARCH_BUILD_PROGRAMS)
    add_test(NAME windows-programs
        COMMAND ${ISOMARCH_PYTHON} -B -m unittest programs_test
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(windows-programs PROPERTIES ENVIRONMENT
        "ISOMARCH_PROGRAMS=$<TARGET_FILE_DIR:isomarch_cli>;ISOMARCH_EMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}")
endif()
