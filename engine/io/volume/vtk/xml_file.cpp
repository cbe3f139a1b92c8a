#include "engine/io/volume/vtk/xml_file.hpp"

#include "engine/io/files/text.hpp"

namespace isomarch::io {
namespace {

constexpr std::string_view appended_tag = "<AppendedData";

/// All of a file, or what comes before the underscore with which its appended data begins.
std::string read_markup(InputFile& file) {
    constexpr std::uint64_t step = 1 << 20;
    constexpr std::uint64_t max_gib = 4;
    std::string text;
    for (std::size_t searched = 0; text.size() < file.size();) {
        if (text.size() >= max_gib << 30)
            fail(ErrorCode::too_large,
                 "it has more than {} GiB of XML; save it with its data appended", max_gib);
        text += file.text(text.size(), step);
        const std::size_t tag = text.find(appended_tag, searched);
        if (const std::size_t end = text.find('_', tag); end != std::string::npos)
            return text.erase(end + 1);
        searched = std::min(tag, text.size() - std::min(text.size(), appended_tag.size()));
    }
    return text;
}

} // namespace

VtkXmlFile::VtkXmlFile(const Path& path) {
    InputFile file(path);
    constexpr std::uint64_t window = 4096;
    if (file.text(0, window).find("<VTKFile") == std::string::npos)
        fail(ErrorCode::bad_data, "it does not begin like a VTK XML file");
    if (file.text(file.size() - std::min(file.size(), window), window).find("</VTKFile") ==
        std::string::npos)
        fail(ErrorCode::bad_data, "truncated: it ends before </VTKFile>");

    markup_ = read_markup(file);
    appended_start_ = markup_.size();
    if (markup_.size() < file.size())
        markup_ += "</AppendedData></VTKFile>";
    // Line ends stay as they are, so that a place in the markup is that place in the file.
    const pugi::xml_parse_result result =
        document_.load_buffer_inplace(markup_.data(), markup_.size(),
                                      pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
    if (!result)
        fail(ErrorCode::bad_data, "its XML is wrong at offset {}: {}", result.offset,
             result.description());

    offsets_.insert(file.size());
    root().find_node([&](pugi::xml_node node) {
        offsets_.insert(appended_start_ + node.attribute("offset").as_ullong());
        return false;
    });
}

XmlArray VtkXmlFile::locate(pugi::xml_node element, SampleType type) const {
    const auto says = [](pugi::xml_node node, const char* key, std::string_view value) {
        return node.attribute(key).value() == value;
    };
    const std::string_view compressor = root().attribute("compressor").value();
    XmlArray array{.format = says(element, "format", "ascii") ? XmlArray::Format::text
                                                              : XmlArray::Format::base64,
                   .type = type,
                   .byte_order =
                       says(root(), "byte_order", "BigEndian") ? ByteOrder::big : ByteOrder::little,
                   .count_type = says(root(), "header_type", "UInt64") ? SampleType::uint64
                                                                       : SampleType::uint32,
                   .is_compressed = !compressor.empty()};
    if (array.is_compressed && compressor != "vtkZLibDataCompressor" &&
        array.format != XmlArray::Format::text)
        fail(ErrorCode::unsupported, "it is compressed by {}; save it with zlib or uncompressed",
             printable(compressor));

    if (says(element, "format", "appended")) {
        if (says(root().child("AppendedData"), "encoding", "raw"))
            array.format = XmlArray::Format::raw;
        array.offset = appended_start_ + element.attribute("offset").as_ullong();
        if (const auto next = offsets_.upper_bound(array.offset); next != offsets_.end())
            array.stored_size = *next - array.offset;
    } else if (const std::string_view text = element.text().get(); !text.empty()) {
        array.offset = text.data() - markup_.data();
        array.stored_size = text.size();
    }
    return array;
}

} // namespace isomarch::io
