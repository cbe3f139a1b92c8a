#pragma once

#include "engine/io/files/decoder.hpp"
#include "engine/io/volume/common/array.hpp"

#include <bit>

namespace isomarch::io {

inline constexpr ByteOrder native_order =
    std::endian::native == std::endian::little ? ByteOrder::little : ByteOrder::big;
inline constexpr ByteOrder swapped_order =
    native_order == ByteOrder::little ? ByteOrder::big : ByteOrder::little;

/// Some bytes of an array.
struct Excerpt {
    std::uint64_t offset;
    std::uint64_t count;
    std::uint64_t array_size;
};

/// Throws if the file is too short for an array of this size.
void check_backing(const Storage& storage, SampleType type, std::uint64_t array_size);

/// For an array that is the last thing in its file or compressed stream.
Storage at_end(Storage storage, std::uint64_t array_size);

/// Decodes and so verifies all of a compressed or text array, and keeps the excerpt.
Bytes decode(const Storage& storage, SampleType type, const Excerpt& excerpt);

/// Reads any bytes of a deflated array, and keeps none.
class DeflatedArray {
public:
    /// Decodes and so verifies it all, and notes places from which to decode it again.
    DeflatedArray(const Storage& storage, std::uint64_t array_size);

    void read(std::uint64_t offset, std::span<std::byte> bytes);

private:
    std::unique_ptr<RewindingDecoder> decoder_;
    std::uint64_t array_size_;
    std::uint64_t spacing_;
    std::vector<std::function<void()>> bookmarks_;
    std::uint64_t position_;
};

/// As `decode`, for text that is at hand.
Bytes parse_samples(std::string_view text, SampleType type, const Excerpt& excerpt);

/// Puts samples into native byte order, and makes booleans 0 or 1.
void to_native(std::span<std::byte> samples, SampleType type, ByteOrder order);

} // namespace isomarch::io
