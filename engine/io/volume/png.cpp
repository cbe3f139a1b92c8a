#include "engine/io/files/decoder.hpp"
#include "engine/io/volume/array.hpp"
#include "engine/io/volume/formats.hpp"

#include <stb_image.h>
#include <zlib.h>

#include <limits>

namespace isomarch::io {
namespace {

constexpr std::string_view signature = "\x89PNG\r\n\x1a\n";

std::uint32_t number_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(offset, 4))
        number = number << 8 | std::uint8_t(byte);
    return number;
}

/// stb ignores checksums, and would turn a damaged slice into noise.
void verify_chunks(std::string_view file) {
    constexpr std::size_t framing = 12; // Length, name and checksum.
    for (std::string_view rest = file.substr(std::min(signature.size(), file.size()));;) {
        const std::size_t length = number_at(rest, 0);
        if (rest.size() < length + framing)
            fail(ErrorCode::bad_data, "truncated: it ends within a PNG chunk");
        const std::string_view chunk = rest.substr(4, length + 4);
        if (crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
            number_at(rest, length + 8))
            fail(ErrorCode::bad_data, "it is corrupt: a PNG checksum is wrong");
        if (chunk.starts_with("IEND"))
            return;
        rest.remove_prefix(length + framing);
    }
}

Bytes read_png(const Path& path, const Layout& layout, int channels, const Region& box) {
    InputFile file(path);
    const std::string png = file.text(0, std::numeric_limits<int>::max());
    verify_chunks(png);
    int width = 0;
    int height = 0;
    const auto load = [&](auto function) -> void* {
        return function(reinterpret_cast<const stbi_uc*>(png.data()), int(png.size()), &width,
                        &height, nullptr, channels);
    };
    const std::unique_ptr<void, decltype(&stbi_image_free)> pixels(
        layout.type == SampleType::uint16 ? load(stbi_load_16_from_memory)
                                          : load(stbi_load_from_memory),
        stbi_image_free);
    if (!pixels)
        fail(ErrorCode::bad_data, "its PNG data cannot be decoded: {}", stbi_failure_reason());
    if (layout.size != Int3{width, height, 1})
        fail(ErrorCode::bad_data, "it has changed since it was opened");
    return gather(layout, box, {static_cast<const std::byte*>(pixels.get()), layout.array_size});
}

} // namespace

Source open_png(const Path& path, const ReadOptions& options) {
    InputFile file(path);
    const std::string head = file.text(0, 26);
    if (!head.starts_with(signature) || head.size() < 26 || head.substr(12, 4) != "IHDR")
        fail(ErrorCode::bad_data, "it does not begin with a PNG header");
    const std::int64_t width = number_at(head, 16);
    const std::int64_t height = number_at(head, 20);
    const SampleType type = head[24] == 16 ? SampleType::uint16 : SampleType::uint8;
    const bool has_colour = (head[25] & 2) != 0;
    const bool has_alpha = (head[25] & 4) != 0;
    const int channels = (has_colour ? 3 : 1) + (has_alpha ? 1 : 0);

    const Layout layout =
        lay_out({{Role::channel, channels}, {Role::x, width}, {Role::y, height}}, type, options);
    if (std::uint64_t(width * height) / 8 / max_deflate_ratio > file.size())
        fail(ErrorCode::bad_data, "truncated: {} bytes cannot hold {} x {} pixels", file.size(),
             width, height);
    return {{.grid = {layout.size}, .type = type}, Access::decode_parts, [=](const Region& box) {
                return read_png(path, layout, channels, box);
            }};
}

} // namespace isomarch::io
