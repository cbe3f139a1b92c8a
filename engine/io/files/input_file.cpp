#include "engine/io/files/input_file.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"

#include <algorithm>
#include <cerrno>

namespace isomarch::io {

InputFile::InputFile(const Path& path) : path_(path) {
    // Asking for the size first turns away folders, and pipes that would block.
    std::error_code error;
    size_ = std::filesystem::file_size(path, error);
    if (!error) {
        stream_.open(path, std::ios::binary);
        if (!stream_)
            error.assign(errno, std::generic_category());
    }
    if (error)
        fail(ErrorCode::file_access, "{}: cannot open it: {}", utf8(path), error.message());
}

void InputFile::require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size_ || count > size_ - offset)
        fail(ErrorCode::bad_data, "{}: truncated: it has {} bytes, but needs {} from offset {} on",
             utf8(path_), size_, count, offset);
}

void InputFile::read(std::uint64_t offset, std::span<std::byte> bytes) {
    require(offset, bytes.size());
    stream_.seekg(std::streamoff(offset));
    if (!stream_.read(reinterpret_cast<char*>(bytes.data()), std::streamsize(bytes.size())))
        fail(ErrorCode::file_access, "{}: cannot read it at offset {}", utf8(path_), offset);
}

std::string InputFile::text(std::uint64_t offset, std::uint64_t max_size) {
    offset = std::min(offset, size_);
    std::string text(std::min(max_size, size_ - offset), '\0');
    read(offset, std::as_writable_bytes(std::span(text)));
    return text;
}

std::uint64_t InputFile::text_start() {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text(0, mark.size()) == mark ? mark.size() : 0;
}

std::string InputFile::line(std::uint64_t& offset) {
    constexpr std::uint64_t max_length = 16 << 20;
    constexpr std::uint64_t max_lines = 100'000;
    if (++header_lines_ > max_lines || header_bytes_ > max_length)
        fail(ErrorCode::too_large, "{}: its header goes on for more than {} lines or {} MiB",
             utf8(path_), max_lines, max_length >> 20);
    for (std::uint64_t length = 256; length <= max_length; length *= 4) {
        const std::string ahead = text(offset, length);
        if (ahead.size() == length && ahead.find('\n') == std::string::npos)
            continue;
        std::string_view rest = ahead;
        const std::string_view line = take_line(rest);
        header_bytes_ += ahead.size() - rest.size();
        offset += ahead.size() - rest.size();
        return std::string(line);
    }
    fail(ErrorCode::bad_data, "{}: the line at offset {} is too long for a header", utf8(path_),
         offset);
}

std::string read_text_file(const Path& path, std::uint64_t max_mib) {
    InputFile file(path);
    if (file.size() > max_mib << 20)
        fail(ErrorCode::too_large, "{}: it has {} bytes, and the limit for such text is {} MiB",
             utf8(path), file.size(), max_mib);
    std::string text = file.text(file.text_start(), file.size());
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        fail(ErrorCode::unsupported, "{}: it is UTF-16; save it as UTF-8", utf8(path));
    if (text.find('\n') == std::string::npos) // Old Mac programs end lines with CR alone.
        std::ranges::replace(text, '\r', '\n');
    return text;
}

bool begins_with_path(std::string_view message, const Path& path) {
    return message.starts_with(utf8(path) + ':') || message.starts_with(utf8(path / ""));
}

} // namespace isomarch::io
