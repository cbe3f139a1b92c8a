# isomarch_embed(TARGET NAMESPACE files...)
# Turns each text file, with its #include lines expanded, into a constant. For NAMESPACE "shaders",
# compute/march/scan/count.comp becomes isomarch::shaders::count_comp in "compute/march/scan/count.comp.hpp".
# The expanded text lies beside that header under generated/, where the linter finds it.
function(isomarch_embed target namespace)
    set(generated ${PROJECT_BINARY_DIR}/generated)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_file.cmake)
    foreach(file IN LISTS ARGN)
        get_filename_component(source ${file} ABSOLUTE)
        file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
        add_custom_command(
            OUTPUT ${generated}/${name}.hpp
            COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DNAME=${name}
                    -DNAMESPACE=${namespace} -DOUTPUT=${generated}/${name} -P ${script}
            DEPENDS ${source} ${script} ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/constant.cmake
            DEPFILE ${generated}/${name}.d
            COMMENT "Embedding ${name}"
            VERBATIM)
        target_sources(${target} PRIVATE ${generated}/${name}.hpp)
    endforeach()
    target_include_directories(${target} PRIVATE ${generated})
endfunction()
