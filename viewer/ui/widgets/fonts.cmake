# Writes ${fonts_source}, which defines what fonts.hpp declares, so that the program needs no font
# where it runs.
set(fonts_source ${PROJECT_BINARY_DIR}/generated/viewer/ui/fonts.cpp)
set(definitions "")
foreach(weight Regular SemiBold)
    find_file(ISOMARCH_FONT_${weight} NAMES Inter-${weight}.otf Inter-${weight}.ttf REQUIRED
              PATHS /usr/share/fonts /usr/local/share/fonts
                    $ENV{WINDIR}/Fonts $ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts
              PATH_SUFFIXES opentype/inter truetype/inter inter NO_CMAKE_FIND_ROOT_PATH)
    file(READ ${ISOMARCH_FONT_${weight}} digits HEX)
    string(TOLOWER ${weight} name)
    isomarch_define_constant(definition const ${name} ${digits})
    string(APPEND definitions "${definition}")
endforeach()
file(CONFIGURE OUTPUT ${fonts_source} @ONLY CONTENT
     "#include \"viewer/ui/widgets/fonts.hpp\"\nnamespace isomarch::viewer::fonts {\n@definitions@}\n")
set_property(SOURCE ${fonts_source} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON) # It seldom changes.
