#pragma once

#include "engine/io/files/input_file.hpp"

#include <functional>
#include <memory>
#include <optional>

namespace isomarch::io {

/// No deflate stream expands by more than this, so a header that needs more is refused unread.
inline constexpr std::uint64_t max_deflate_ratio = 1032;

/// Decompresses a file from front to back.
class Decoder {
public:
    Decoder(const Path& path, std::uint64_t offset) : file_(path), offset_(offset) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Fills `bytes`, or as many as the stream still has, and says how many. Throws if the stream
    /// is cut short or corrupt; its checksum counts only when its end is reached.
    std::size_t read(std::span<std::byte> bytes);

protected:
    /// Of the first byte not yet decoded.
    std::uint64_t offset() const { return offset_; }
    void resume_at(std::uint64_t offset);

    /// Advances both spans past what was used, and says whether a stream has ended.
    virtual bool decode(std::span<std::byte>& input, std::span<std::byte>& output) = 0;
    /// Prepares for another stream, if `next`, the bytes after one, begin like one.
    virtual bool restart(std::string_view next) = 0;

private:
    InputFile file_;
    std::uint64_t offset_;
    Bytes buffer_;
    std::span<std::byte> input_;
    bool ended_ = false;
};

/// One that can go back.
class RewindingDecoder : public Decoder {
public:
    using Decoder::Decoder;
    /// Returns a function that takes this decoder back to where it now is. That holds 40 KiB.
    virtual std::function<void()> bookmark() = 0;
};

/// Decodes gzip or zlib data.
std::unique_ptr<RewindingDecoder> open_deflate(const Path& path, std::uint64_t offset);
std::unique_ptr<Decoder> open_bzip2(const Path& path, std::uint64_t offset);

/// Several times as fast as a Decoder, for the usual gzip file: one stream of just `size` bytes.
/// Empty for any other, and in a build without libdeflate. A Decoder then reads it, or says why
/// not.
std::optional<Bytes> gunzip_at_once(const Path& path, std::uint64_t offset, std::uint64_t size);

bool is_gzip(const Path& path);
/// Up to `max_size` bytes from the start of a file, which is inflated if it is gzipped.
std::string read_head(const Path& path, std::size_t max_size);

} // namespace isomarch::io
