# Writes ${fonts_source}, which defines what fonts.hpp declares, so that the program needs no font
# where it runs.
set(fonts_source ${PROJECT_BINARY_DIR}/generated/viewer/ui/fonts.cpp)
set(definitions "")
foreach(weight Regular SemiBold)
    find_file(ISOMARCH_FONT_${weight} NAMES Inter-${weight}.otf Inter-${weight}.ttf REQUIRED
              PATHS /usr/share/fonts /usr/local/share/fonts
              PATH_SUFFIXES opentype/inter truetype/inter inter)
    file(READ ${ISOMARCH_FONT_${weight}} digits HEX)
    file(SIZE ${ISOMARCH_FONT_${weight}} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
    string(TOLOWER ${weight} name)
    string(APPEND definitions "const std::string_view ${name}(\"${bytes}\", ${size});\n")
endforeach()
file(CONFIGURE OUTPUT ${fonts_source} @ONLY CONTENT
     "#include \"viewer/ui/fonts.hpp\"\nnamespace isomarch::viewer::fonts {\n@definitions@}\n")
set_source_files_properties(${fonts_source} PROPERTIES COMPILE_OPTIONS -w)
