#include "engine/io/volume/common/decode.hpp"

#include "compute/base/large_vector.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/io/files/decoder.hpp"
#include "engine/io/files/text.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace isomarch::io {
namespace {

constexpr std::uint64_t block_size = 1 << 20;
constexpr std::uint64_t most_bookmarks = 128;

void check_skip(std::uint64_t bytes) {
    constexpr std::uint64_t max_mib = 64;
    if (bytes > max_mib << 20)
        fail(ErrorCode::too_large,
             "its compressed data holds more than {} MiB before the first sample", max_mib);
}

std::unique_ptr<Decoder> open_decoder(const Storage& storage) {
    if (storage.encoding == Encoding::bzip2)
        return open_bzip2(storage.file, storage.offset);
    return open_deflate(storage.file, storage.offset);
}

void read_all(Decoder& decoder, std::span<std::byte> bytes, std::uint64_t array_size) {
    if (decoder.read(bytes) < bytes.size())
        fail(ErrorCode::bad_data,
             "truncated: the compressed data holds less than the stated {} bytes", array_size);
}

/// Block by block, so that memory is touched only as far as the stream really goes.
void pass_over(Decoder& decoder, std::uint64_t count, std::uint64_t array_size,
               Bytes* kept = nullptr) {
    Bytes scratch(std::min(count, block_size));
    for (std::uint64_t done = 0; done < count; done += block_size) {
        const auto block = std::span(scratch).first(std::min(block_size, count - done));
        read_all(decoder, block, array_size);
        if (kept != nullptr)
            kept->insert(kept->end(), block.begin(), block.end());
    }
}

/// Reaching the end verifies the checksum.
void reach_end(Decoder& decoder, std::uint64_t array_size) {
    Bytes scratch(block_size);
    if (decoder.read(scratch) == block_size)
        fail(ErrorCode::bad_data, "the compressed data holds far more than the stated {} bytes",
             array_size);
}

Bytes decompress(const Storage& storage, const Excerpt& excerpt) {
    if (storage.encoding == Encoding::deflate && excerpt.count == excerpt.array_size)
        if (auto all = gunzip_at_once(storage.file, storage.offset, storage.skip + excerpt.count)) {
            all->erase(all->begin(), all->begin() + std::ptrdiff_t(storage.skip));
            return std::move(*all);
        }

    const auto decoder = open_decoder(storage);
    Bytes kept;
    reserve_large(kept,
                  std::min(excerpt.count, InputFile(storage.file).size() * max_deflate_ratio));
    pass_over(*decoder, storage.skip + excerpt.offset, excerpt.array_size);
    pass_over(*decoder, excerpt.count, excerpt.array_size, &kept);
    pass_over(*decoder, excerpt.array_size - excerpt.offset - excerpt.count, excerpt.array_size);
    reach_end(*decoder, excerpt.array_size);
    return kept;
}

/// Removes the next number from `text`. In columns of a fixed width, a minus sign may follow the
/// number before without a space.
std::string_view take_number(std::string_view& text) {
    const std::string_view word = take_word(text, " \t\r\n,");
    const std::size_t second_point = word.find('.', word.find('.') + 1);
    const std::size_t sign = word.rfind('-', second_point);
    if (second_point == std::string_view::npos || sign == std::string_view::npos || sign == 0)
        return word;
    text = {&word[sign], std::to_address(text.end())};
    return word.substr(0, sign);
}

/// Fortran writes 1.5D-03, and has no room for the letter in 1.5-103.
std::optional<double> to_real(std::string_view word) {
    if (const auto number = to_number<double>(word))
        return number;
    const std::size_t mark = word.find_first_of("Dd+-", 1);
    if (mark == std::string_view::npos)
        return std::nullopt;
    const bool is_letter = word[mark] == 'D' || word[mark] == 'd';
    return to_number<double>(
        fmt::format("{}e{}", word.substr(0, mark), word.substr(mark + (is_letter ? 1 : 0))));
}

template <typename T>
Bytes parse(std::string_view text, SampleType type, const Excerpt& excerpt) {
    Bytes kept(excerpt.count);
    for (std::uint64_t offset = 0; offset < excerpt.array_size; offset += sizeof(T)) {
        const std::string_view word = take_number(text);
        if (word.empty())
            fail(ErrorCode::bad_data, "truncated: it holds {} of {} numbers", offset / sizeof(T),
                 excerpt.array_size / sizeof(T));
        std::optional<T> sample;
        if constexpr (std::is_integral_v<T>)
            sample = to_number<T>(word);
        else if constexpr (std::is_floating_point_v<T>) // Through a double, underflow is no error.
            sample = to_real(word);
        if (!sample)
            fail(ErrorCode::bad_data, "sample {} is \"{}\", which is not of type {}",
                 offset / sizeof(T), printable(word), name(type));
        if (offset >= excerpt.offset && offset - excerpt.offset < excerpt.count)
            std::memcpy(&kept[offset - excerpt.offset], &*sample, sizeof(T));
    }
    if (to_number<double>(take_word(text)))
        fail(ErrorCode::bad_data, "it holds more than the stated {} numbers",
             excerpt.array_size / sizeof(T));
    return kept;
}

} // namespace

void check_backing(const Storage& storage, SampleType type, std::uint64_t array_size) {
    const InputFile file(storage.file);
    switch (storage.encoding) {
    case Encoding::binary: file.require(storage.offset, array_size); return;
    case Encoding::text: file.require(storage.offset, array_size / size_of(type)); return;
    case Encoding::deflate:
    case Encoding::bzip2: break;
    }
    file.require(storage.offset, 1);
    check_skip(storage.skip);
    const std::uint64_t decoded = storage.skip + array_size;
    if (storage.encoding == Encoding::deflate && decoded / max_deflate_ratio > file.size())
        fail(ErrorCode::bad_data, "truncated: {} compressed bytes cannot hold the stated {}",
             file.size(), decoded);
}

Storage at_end(Storage storage, std::uint64_t array_size) {
    if (storage.encoding == Encoding::text)
        fail(ErrorCode::bad_data, "samples stored as text cannot be counted from the file's end");
    if (storage.encoding == Encoding::binary) {
        const InputFile file(storage.file);
        file.require(storage.offset, array_size);
        storage.offset = file.size() - array_size;
        return storage;
    }
    check_decoded_size(array_size);
    const auto decoder = open_decoder(storage);
    Bytes scratch(block_size);
    for (std::uint64_t size = 0, count = block_size; count == block_size;) {
        count = decoder->read(scratch);
        size += count;
        storage.skip = size - std::min(size, array_size);
        check_skip(storage.skip);
    }
    return storage;
}

Bytes decode(const Storage& storage, SampleType type, const Excerpt& excerpt) {
    if (storage.encoding != Encoding::text)
        return decompress(storage, excerpt);
    InputFile file(storage.file);
    return parse_samples(file.text(storage.offset, file.size()), type, excerpt);
}

DeflatedArray::DeflatedArray(const Storage& storage, std::uint64_t array_size)
    : decoder_(open_deflate(storage.file, storage.offset)), array_size_(array_size),
      spacing_(std::max(block_size, array_size / most_bookmarks)), position_(array_size) {
    pass_over(*decoder_, storage.skip, array_size);
    for (std::uint64_t offset = 0; offset < array_size; offset += spacing_) {
        bookmarks_.push_back(decoder_->bookmark());
        pass_over(*decoder_, std::min(spacing_, array_size - offset), array_size);
    }
    reach_end(*decoder_, array_size);
}

void DeflatedArray::read(std::uint64_t offset, std::span<std::byte> bytes) {
    // If this throws, the next call starts from a bookmark.
    std::uint64_t position = std::exchange(position_, array_size_);
    if (const std::uint64_t marked = offset / spacing_ * spacing_;
        position < marked || position > offset) {
        bookmarks_[offset / spacing_]();
        position = marked;
    }
    pass_over(*decoder_, offset - position, array_size_);
    read_all(*decoder_, bytes, array_size_);
    position_ = offset + bytes.size();
}

Bytes parse_samples(std::string_view text, SampleType type, const Excerpt& excerpt) {
    return visit_type(type, [&]<typename T>(T) { return parse<T>(text, type, excerpt); });
}

void to_native(std::span<std::byte> samples, SampleType type, ByteOrder order) {
    if (type == SampleType::boolean)
        for (std::byte& sample : samples)
            sample = std::min(sample, std::byte{1});
    if (order != native_order)
        visit_type(type, [&](auto zero) {
            for (auto at = samples.begin(); at != samples.end(); at += sizeof(zero))
                std::reverse(at, at + sizeof(zero));
        });
}

} // namespace isomarch::io
