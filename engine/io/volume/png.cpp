#include "engine/io/files/decoder.hpp"
#include "engine/io/volume/common/array.hpp"
#include "engine/io/volume/formats.hpp"

#include <stb_image.h>
#include <zlib.h>

#include <cstdlib>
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

/// The compressed pixels. stb ignores checksums, and would turn a damaged slice into noise.
std::string verified_data(std::string_view file) {
    std::string data;
    constexpr std::size_t framing = 12; // Length, name and checksum.
    for (std::string_view rest = file.substr(std::min(signature.size(), file.size()));;) {
        const std::size_t length = number_at(rest, 0);
        if (rest.size() < length + framing)
            fail(ErrorCode::bad_data, "truncated: it ends within a PNG chunk");
        const std::string_view chunk = rest.substr(4, length + 4);
        if (crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
            number_at(rest, length + 8))
            fail(ErrorCode::bad_data, "it is corrupt: a PNG checksum is wrong");
        if (chunk.starts_with("IDAT"))
            data += chunk.substr(4);
        if (chunk.starts_with("IEND"))
            return data;
        rest.remove_prefix(length + framing);
    }
}

/// stb inflates all that there is, however few pixels the header states.
void check_no_bomb(std::string_view data, const Layout& layout) {
    // A row has a byte for its filter, and interlacing makes about twice as many rows.
    auto room = uLongf(layout.array_size + 4 * std::uint64_t(layout.size[1]) + 1024);
    const std::unique_ptr<void, decltype(&std::free)> scratch(std::malloc(room), std::free);
    if (!scratch)
        throw std::bad_alloc();
    const int status = uncompress(static_cast<Bytef*>(scratch.get()), &room,
                                  reinterpret_cast<const Bytef*>(data.data()), uLong(data.size()));
    if (status != Z_OK)
        fail(ErrorCode::bad_data, "it is corrupt: its compressed pixels {}",
             status == Z_BUF_ERROR ? "are more than its size states" : "cannot be inflated");
}

/// Whether every pixel is grey and, if it has alpha, opaque.
bool is_plain_grey(std::span<const std::byte> pixels, std::size_t sample_size, int channels) {
    const std::size_t colour_size = (channels < 3 ? 1 : 3) * sample_size;
    const std::size_t pixel_size = channels * sample_size;
    for (; !pixels.empty(); pixels = pixels.subspan(pixel_size))
        for (std::size_t i = sample_size; i < pixel_size; ++i)
            if (pixels[i] != (i < colour_size ? pixels[i - sample_size] : std::byte{0xff}))
                return false;
    return true;
}

Bytes read_png(const Path& path, const Layout& layout, int channels, bool must_be_grey,
               const Region& box) {
    InputFile file(path);
    const std::string png = file.text(0, std::numeric_limits<int>::max());
    check_no_bomb(verified_data(png), layout);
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
    const std::span array(static_cast<const std::byte*>(pixels.get()), layout.array_size);
    if (must_be_grey && !is_plain_grey(array, size_of(layout.type), channels))
        choose_channel({}, channels); // Throws, asking for a choice.
    return gather(layout, box, array);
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

    // Grey slices are often saved as colour, which leaves nothing to choose.
    const bool must_be_grey = channels > 1 && !options.channel;
    const Layout layout =
        lay_out({{Role::channel, channels}, {Role::x, width}, {Role::y, height}}, type,
                {.frame = options.frame, .channel = options.channel.value_or(0)});
    if (std::uint64_t(width * height) / 8 / max_deflate_ratio > file.size())
        fail(ErrorCode::bad_data, "truncated: {} bytes cannot hold {} x {} pixels", file.size(),
             width, height);
    if (layout.array_size > std::numeric_limits<int>::max())
        fail(ErrorCode::too_large, "its pixels take more than 2 GiB, the limit for one PNG");
    return {{.grid = {layout.size}, .type = type}, Access::decode_parts, [=](const Region& box) {
                return read_png(path, layout, channels, must_be_grey, box);
            }};
}

} // namespace isomarch::io
