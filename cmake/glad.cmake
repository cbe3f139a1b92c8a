find_program(ISOMARCH_GLAD glad REQUIRED)

# isomarch_generate_glad(NAME API apis... [EXTENSIONS names...] [OPTIONS flags...])
# Defines isomarch_NAME for a loader's headers, and sets NAME_SOURCE to the file that a target of
# this folder is to compile.
function(isomarch_generate_glad name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "API;EXTENSIONS;OPTIONS")
    list(JOIN arg_API , apis)
    list(JOIN arg_EXTENSIONS , extensions)
    set(folder ${PROJECT_BINARY_DIR}/generated/${name})
    string(REGEX MATCH "^[a-z]+" api ${apis})
    if(SKBUILD) # pip hides the system's packages from what it runs, and glad is one of them.
        set(launcher ${CMAKE_COMMAND} -E env --unset=PYTHONPATH)
    endif()
    add_custom_command(
        OUTPUT ${folder}/src/${api}.c ${folder}/include/glad/${api}.h
        COMMAND ${launcher} ${ISOMARCH_GLAD} --quiet --reproducible --api ${apis} --extensions=${extensions}
                --out-path ${folder} c ${arg_OPTIONS}
        COMMENT "Generating the loader ${name}"
        VERBATIM)
    set_source_files_properties(${folder}/src/${api}.c PROPERTIES COMPILE_OPTIONS -w)
    add_library(isomarch_${name} INTERFACE)
    target_include_directories(isomarch_${name} SYSTEM INTERFACE ${folder}/include)
    set(${name}_SOURCE ${folder}/src/${api}.c PARENT_SCOPE)
endfunction()
