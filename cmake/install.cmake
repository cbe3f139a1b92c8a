include(GNUInstallDirs)
set(ISOMARCH_PACKAGE_DIR ${CMAKE_INSTALL_LIBDIR}/cmake/isomarch)

# Lets an installed target find our shared libraries, wherever the tree is moved.
function(isomarch_find_libraries_from target folder)
    if(BUILD_SHARED_LIBS AND NOT WIN32)
        file(RELATIVE_PATH path ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${path})
    endif()
endfunction()

# Takes the header-only libraries, which are compiled in, out of what a target's users must link.
# Sets `result` to the modules of ours and the packages that they still need.
function(isomarch_settle_needs target result)
    get_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    set(needs "")
    foreach(link IN LISTS links)
        if(link MATCHES "isomarch::([a-z_]+)")
            list(APPEND needs ${CMAKE_MATCH_1})
        elseif(link MATCHES "(([A-Za-z0-9_]+)::[^>]+)")
            get_property(type TARGET ${CMAKE_MATCH_1} PROPERTY TYPE)
            get_property(further TARGET ${CMAKE_MATCH_1} PROPERTY INTERFACE_LINK_LIBRARIES)
            if(type STREQUAL "INTERFACE_LIBRARY" AND NOT further)
                list(REMOVE_ITEM links ${link})
            elseif(${CMAKE_MATCH_2}_DIR)
                list(APPEND needs "${CMAKE_MATCH_2} CONFIG")
            else()
                list(APPEND needs "${CMAKE_MATCH_2} MODULE")
            endif()
        endif()
    endforeach()
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${links})
    list(REMOVE_DUPLICATES needs)
    set(${result} ${needs} PARENT_SCOPE)
endfunction()

# Installs a library as isomarch::NAME, with the current folder's public headers. Each has an export
# set of its own, so that a host which lacks the packages behind one can still use the others.
function(isomarch_install_library target name)
    if(NOT ISOMARCH_INSTALL)
        return()
    endif()
    set_property(TARGET ${target} PROPERTY EXPORT_NAME ${name})
    isomarch_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
    install(TARGETS ${target} EXPORT isomarch-${name}-targets
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT isomarch-${name}-targets NAMESPACE isomarch:: DESTINATION ${ISOMARCH_PACKAGE_DIR})
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
        install(DIRECTORY include/ TYPE INCLUDE)
    endif()

    isomarch_settle_needs(${target} needs)
    set_property(GLOBAL APPEND PROPERTY ISOMARCH_MODULES ${name})
    set_property(GLOBAL APPEND_STRING PROPERTY ISOMARCH_NEEDS "    set(needs_${name} \"${needs}\")\n")
endfunction()

# The notices of what is compiled into the command, and of any further packages, where a Debian-like
# system has them.
function(isomarch_install_notices folder)
    foreach(part glslang-dev libcli11-dev libfmt-dev libglm-dev nlohmann-json3-dev python3-glad
                 spirv-tools ${ARGN})
        install(FILES /usr/share/doc/${part}/copyright OPTIONAL DESTINATION ${folder} RENAME ${part})
    endforeach()
endfunction()

# Installs what a program prints for `--generate KIND`. That takes a program that can run here.
function(isomarch_install_generated target kind folder name)
    if(WIN32 OR CMAKE_CROSSCOMPILING)
        return()
    endif()
    set(file ${PROJECT_BINARY_DIR}/generated/${target}.${kind})
    install(CODE "execute_process(COMMAND [[$<TARGET_FILE:${target}>]] --generate ${kind}
                                  OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${folder} RENAME ${name})
endfunction()

# Installs the programs of these folders, where they are built.
function(isomarch_install_programs)
    get_property(added DIRECTORY PROPERTY SUBDIRECTORIES)
    foreach(folder IN LISTS ARGN)
        if(NOT ${PROJECT_SOURCE_DIR}/${folder} IN_LIST added)
            continue()
        endif()
        get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
        foreach(target IN LISTS targets)
            get_property(type TARGET ${target} PROPERTY TYPE)
            if(type STREQUAL "EXECUTABLE")
                isomarch_find_libraries_from(${target} ${CMAKE_INSTALL_FULL_BINDIR})
                install(TARGETS ${target})
                get_property(name TARGET ${target} PROPERTY OUTPUT_NAME)
                set(share ${CMAKE_INSTALL_DATADIR})
                isomarch_install_generated(${target} man ${CMAKE_INSTALL_MANDIR}/man1 ${name}.1)
                isomarch_install_generated(${target} bash ${share}/bash-completion/completions ${name})
                isomarch_install_generated(${target} zsh ${share}/zsh/vendor-completions _${name})
                isomarch_install_generated(${target} fish ${share}/fish/vendor_completions.d ${name}.fish)
            endif()
        endforeach()
    endforeach()
endfunction()
