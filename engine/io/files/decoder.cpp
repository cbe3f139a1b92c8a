#include "engine/io/files/decoder.hpp"

#include "compute/base/large_vector.hpp"

#include <bzlib.h>
#include <zlib.h>
#ifdef ISOMARCH_WITH_LIBDEFLATE
#include <libdeflate.h>
#endif

#include <algorithm>

namespace isomarch::io {
namespace {

constexpr std::string_view gzip_magic = "\x1f\x8b\x08";

/// zlib and bzip2 name their stream's members alike.
template <typename Stream, typename Step>
int advance(Stream& stream, std::span<std::byte>& input, std::span<std::byte>& output, Step step) {
    const auto room = unsigned(std::min<std::size_t>(output.size(), 1 << 30));
    stream.next_in = reinterpret_cast<decltype(stream.next_in)>(input.data());
    stream.avail_in = unsigned(input.size());
    stream.next_out = reinterpret_cast<decltype(stream.next_out)>(output.data());
    stream.avail_out = room;
    const int status = step();
    input = input.last(stream.avail_in);
    output = output.subspan(room - stream.avail_out);
    return status;
}

class DeflateDecoder final : public RewindingDecoder {
public:
    DeflateDecoder(const Path& path, std::uint64_t offset) : RewindingDecoder(path, offset) {
        constexpr int gzip_or_zlib = 32;
        if (inflateInit2(&stream_, MAX_WBITS + gzip_or_zlib) != Z_OK)
            throw std::bad_alloc();
    }
    ~DeflateDecoder() override { inflateEnd(&stream_); }

    std::function<void()> bookmark() override {
        const std::shared_ptr<z_stream> saved(new z_stream{}, [](z_stream* stream) {
            inflateEnd(stream);
            delete stream;
        });
        copy_state(stream_, *saved);
        return [this, saved, place = offset()] {
            inflateEnd(&stream_);
            copy_state(*saved, stream_);
            resume_at(place);
        };
    }

private:
    static void copy_state(z_stream& from, z_stream& to) {
        if (inflateCopy(&to, &from) != Z_OK)
            throw std::bad_alloc();
    }

    bool decode(std::span<std::byte>& input, std::span<std::byte>& output) override {
        const int status =
            advance(stream_, input, output, [&] { return inflate(&stream_, Z_NO_FLUSH); });
        if (status != Z_OK && status != Z_BUF_ERROR && status != Z_STREAM_END)
            fail(ErrorCode::bad_data, "the compressed data is corrupt: {}",
                 stream_.msg ? stream_.msg : zError(status));
        return status == Z_STREAM_END;
    }

    bool restart(std::string_view next) override {
        return next == gzip_magic && inflateReset(&stream_) == Z_OK;
    }

    z_stream stream_{};
};

class Bzip2Decoder final : public Decoder {
public:
    Bzip2Decoder(const Path& path, std::uint64_t offset) : Decoder(path, offset) { start(); }
    ~Bzip2Decoder() override { BZ2_bzDecompressEnd(&stream_); }

private:
    void start() {
        if (BZ2_bzDecompressInit(&stream_, 0, 0) != BZ_OK)
            throw std::bad_alloc();
    }

    bool decode(std::span<std::byte>& input, std::span<std::byte>& output) override {
        const int status =
            advance(stream_, input, output, [&] { return BZ2_bzDecompress(&stream_); });
        if (status < BZ_OK)
            fail(ErrorCode::bad_data, "the bzip2 data is corrupt");
        return status == BZ_STREAM_END;
    }

    bool restart(std::string_view next) override {
        if (next != "BZh")
            return false;
        BZ2_bzDecompressEnd(&stream_);
        start();
        return true;
    }

    bz_stream stream_{};
};

} // namespace

std::size_t Decoder::read(std::span<std::byte> bytes) {
    std::span<std::byte> output = bytes;
    while (!output.empty() && !ended_) {
        if (input_.empty()) {
            buffer_.resize(std::min<std::uint64_t>(file_.size() - offset_, 1 << 16));
            file_.read(offset_, buffer_);
            input_ = buffer_;
        }
        const std::size_t had_input = input_.size();
        const std::size_t had_room = output.size();
        const bool stream_ended = decode(input_, output);
        offset_ += had_input - input_.size();
        if (stream_ended) // Parallel compressors write several streams in a row.
            ended_ = !restart(file_.text(offset_, 3));
        else if (input_.size() == had_input && output.size() == had_room)
            fail(ErrorCode::bad_data, "truncated: the compressed data ends early");
    }
    return bytes.size() - output.size();
}

void Decoder::resume_at(std::uint64_t offset) {
    offset_ = offset;
    input_ = {};
    ended_ = false;
}

std::unique_ptr<RewindingDecoder> open_deflate(const Path& path, std::uint64_t offset) {
    return std::make_unique<DeflateDecoder>(path, offset);
}

std::unique_ptr<Decoder> open_bzip2(const Path& path, std::uint64_t offset) {
    return std::make_unique<Bzip2Decoder>(path, offset);
}

std::optional<Bytes> gunzip_at_once([[maybe_unused]] const Path& path,
                                    [[maybe_unused]] std::uint64_t offset,
                                    [[maybe_unused]] std::uint64_t size) {
#ifdef ISOMARCH_WITH_LIBDEFLATE
    // The compressed bytes are held too, so very large files are left to the Decoder.
    constexpr std::uint64_t most_packed = 512 << 20;
    InputFile file(path);
    const std::uint64_t packed_size = file.size() - offset;
    const std::string size_at_end{char(size), char(size >> 8), char(size >> 16), char(size >> 24)};
    if (size >> 32 != 0 || packed_size > most_packed || packed_size < size_at_end.size() ||
        file.text(file.size() - size_at_end.size(), size_at_end.size()) != size_at_end)
        return std::nullopt;

    const std::string packed = file.text(offset, packed_size);
    Bytes bytes;
    reserve_large(bytes, size);
    bytes.resize(size);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decoder(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::size_t used = 0;
    if (decoder &&
        libdeflate_gzip_decompress_ex(decoder.get(), packed.data(), packed.size(), bytes.data(),
                                      size, &used, nullptr) == LIBDEFLATE_SUCCESS &&
        used == packed.size())
        return bytes;
#endif
    return std::nullopt;
}

bool is_gzip(const Path& path) {
    return InputFile(path).text(0, gzip_magic.size()) == gzip_magic;
}

std::string read_head(const Path& path, std::size_t max_size) {
    if (!is_gzip(path))
        return InputFile(path).text(0, max_size);
    std::string head(max_size, '\0');
    head.resize(open_deflate(path, 0)->read(std::as_writable_bytes(std::span(head))));
    return head;
}

} // namespace isomarch::io
