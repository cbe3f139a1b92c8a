#pragma once

#include "engine/io/files/output_file.hpp"

#include <string>

// XML is printed as it comes, since a library would want a whole document in memory.

namespace isomarch::io {

inline constexpr std::string_view xml_declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// Any text as the content of an element, or the value of an attribute.
std::string xml_text(const std::string& text);

/// Appends `head` and then the spool, as one run of base64.
void append_base64(OutputFile& file, OutputFile& spool, std::span<const std::byte> head = {});

} // namespace isomarch::io
