#include "engine/io/mesh/xml.hpp"

#include "engine/io/files/text.hpp"

#include <algorithm>

namespace isomarch::io {
namespace {

std::string to_base64(std::span<const std::byte> bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(bytes.size() - first, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < count; ++i)
            bits |= std::uint32_t(bytes[first + i]) << (16 - 8 * i);
        for (std::size_t i = 0; i <= count; ++i)
            text[first / 3 * 4 + i] = digits[bits >> (18 - 6 * i) & 63];
    }
    return text;
}

} // namespace

std::string xml_text(const std::string& text) {
    std::string escaped;
    for (const char c : as_utf8(printable_name(text)))
        escaped += look_up<std::string>(
                       {&c, 1}, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
                       .value_or(std::string(1, c));
    // XML has no way to write U+FFFE and U+FFFF.
    for (const char* const forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        for (std::size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;)
            escaped[at + 2] = '\xBD';
    return escaped;
}

void append_base64(OutputFile& file, OutputFile& spool, std::span<const std::byte> head) {
    constexpr std::size_t block_size = 3 << 18; // Only the last block is padded.
    std::vector<std::byte> block(head.begin(), head.end());
    for (std::uint64_t done = 0; done < spool.size() || !block.empty(); block.clear()) {
        const std::size_t held = block.size();
        block.resize(std::min<std::uint64_t>(held + spool.size() - done, block_size));
        spool.read(done, std::span(block).subspan(held));
        done += block.size() - held;
        file.append(to_base64(block));
    }
}

} // namespace isomarch::io
