#include "engine/io/volume/vtk/xml_array.hpp"

#include "engine/io/files/decoder.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/decode.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstring>

namespace isomarch::io {
namespace {

/// Up to the next tag. Counts and samples may be encoded apart, so padding can come midway.
std::string from_base64(std::string_view text) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::size_t, 256> values{};
    for (std::size_t letter = 0; letter < values.size(); ++letter)
        values[letter] = digits.find(char(letter));

    std::string bytes;
    std::size_t bits = 0;
    int bit_count = 0;
    for (const char letter : text.substr(0, text.find('<'))) {
        if (const std::size_t value = values[std::uint8_t(letter)]; value < digits.size()) {
            bits = bits << 6 | value;
            bit_count += 6;
        } else if (letter == '=') {
            bit_count = 0;
        } else if (white_space.find(letter) == std::string_view::npos) {
            fail(ErrorCode::bad_data, "its base64 data holds \"{}\"", printable({&letter, 1}));
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes += char(bits >> bit_count);
        }
    }
    return bytes;
}

/// Counts, then samples.
class CountedBytes {
public:
    CountedBytes(std::string_view bytes, const XmlArray& array) : rest_(bytes), array_(&array) {}

    Bytes samples(std::uint64_t array_size) {
        if (array_->is_compressed)
            return inflate_blocks(array_size);
        check_size(count(), array_size);
        const auto bytes = std::as_bytes(std::span(take(array_size)));
        return {bytes.begin(), bytes.end()};
    }

private:
    static void check_size(std::uint64_t stated, std::uint64_t array_size) {
        if (stated != array_size)
            fail(ErrorCode::bad_data, "an array has {} bytes, but its extent needs {}", stated,
                 array_size);
    }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size())
            fail(ErrorCode::bad_data, "truncated: an array ends early");
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    std::uint64_t count() {
        std::string bytes(take(size_of(array_->count_type)));
        if (array_->byte_order == ByteOrder::little)
            std::ranges::reverse(bytes);
        std::uint64_t number = 0;
        for (const char byte : bytes)
            number = number << 8 | std::uint8_t(byte);
        return number;
    }

    Bytes inflate_blocks(std::uint64_t array_size) {
        const std::uint64_t blocks = count();
        const std::uint64_t full_size = count();
        const std::uint64_t last_size = count(); // 0 if it is full too.
        check_size(checked_product(blocks, full_size) -
                       (last_size == 0 ? 0 : full_size - last_size),
                   array_size);
        std::vector<std::uint64_t> stored_sizes;
        while (stored_sizes.size() < blocks)
            stored_sizes.push_back(count());

        Bytes bytes;
        bytes.reserve(array_size);
        for (const std::uint64_t stored_size : stored_sizes) {
            const std::string_view block = take(stored_size);
            const std::size_t start = bytes.size();
            bytes.resize(
                start + std::min({full_size, array_size - start, stored_size * max_deflate_ratio}));
            auto size = uLongf(bytes.size() - start);
            if (const int status =
                    uncompress(reinterpret_cast<Bytef*>(bytes.data() + start), &size,
                               reinterpret_cast<const Bytef*>(block.data()), uLong(block.size()));
                status != Z_OK)
                fail(ErrorCode::bad_data, "the compressed data is corrupt: {}", zError(status));
            bytes.resize(start + size);
        }
        check_size(bytes.size(), array_size);
        return bytes;
    }

    std::string_view rest_;
    const XmlArray* array_;
};

} // namespace

void XmlArray::check_backing(std::uint64_t array_size) const {
    std::uint64_t ratio = is_compressed ? max_deflate_ratio : 1;
    if (format == Format::text)
        ratio = size_of(type);
    if (array_size / ratio > stored_size)
        fail(ErrorCode::bad_data, "truncated: an array of {} bytes cannot hold the stated {}",
             stored_size, array_size);
}

Bytes XmlArray::decode(const Path& file, std::uint64_t array_size) const {
    std::string stored = InputFile(file).text(offset, stored_size);
    if (format == Format::text)
        return parse_samples(stored, type, {0, array_size, array_size});
    if (format == Format::base64)
        stored = from_base64(stored);
    Bytes bytes = CountedBytes(stored, *this).samples(array_size);
    to_native(bytes, type, byte_order);
    return bytes;
}

} // namespace isomarch::io
