# Sets `result` to the C++ that defines NAME as a std::string_view of the bytes with these hexadecimal
# digits. They are an array, since MSVC limits a string literal to 16 KiB.
function(isomarch_define_constant result specifiers name digits)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${digits}")
    string(CONCAT definition
        "inline constexpr char ${name}_bytes[] = {${bytes}0};\n"
        "${specifiers} std::string_view ${name}(${name}_bytes, sizeof ${name}_bytes - 1);\n")
    set(${result} "${definition}" PARENT_SCOPE)
endfunction()
