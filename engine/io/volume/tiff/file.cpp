#include "engine/io/volume/tiff/file.hpp"

#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/decode.hpp"

#include <algorithm>
#include <cstdio>

namespace isomarch::io {
namespace {

SampleType sample_type(int format, int bits) {
    std::string_view kind = format == SAMPLEFORMAT_INT ? "int" : "uint";
    if (format == SAMPLEFORMAT_IEEEFP)
        kind = "float";
    const auto type = sample_type_named(bits == 1 ? "bool" : fmt::format("{}{}", kind, bits));
    if (!type || format > SAMPLEFORMAT_VOID)
        fail(ErrorCode::unsupported,
             "its samples have {} bits and format {}; save them as real numbers of 8 to 64 bits",
             bits, format);
    return *type;
}

/// Turns rows of bits, each padded to whole bytes, into a byte for each.
Bytes unpack_bits(std::span<const std::byte> packed, std::size_t row_length) {
    const std::size_t packed_row = (row_length + 7) / 8;
    Bytes samples;
    for (; packed.size() >= packed_row; packed = packed.subspan(packed_row))
        for (std::size_t i = 0; i < row_length; ++i)
            samples.push_back(packed[i / 8] >> (7 - i % 8) & std::byte{1});
    return samples;
}

} // namespace

TiffFile::TiffFile(const Path& path, std::uint64_t directory) : file_(path) {
    const auto on_error = [](TIFF*, void* self, const char*, const char* format, va_list values) {
        std::array<char, 256> text{};
        std::vsnprintf(text.data(), text.size(), format, values);
        if (std::string& first = static_cast<TiffFile*>(self)->diagnostic_; first.empty())
            first = text.data();
        return 1;
    };
    const auto on_warning = [](TIFF*, void* self, const char*, const char* format, va_list) {
        if (std::string_view(format).starts_with("IO error"))
            static_cast<TiffFile*>(self)->lost_a_tag_ = true;
        return 1;
    };
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    // "m" maps nothing into memory, and "h" leaves the first page unread.
    const char* const mode = directory == 0 ? "rm" : "rmh";
#ifdef _WIN32
    tiff_.reset(TIFFOpenWExt(path.c_str(), mode, options.get()));
#else
    tiff_.reset(TIFFOpenExt(path.c_str(), mode, options.get()));
#endif
    check(tiff_ && (directory == 0 || TIFFSetSubDirectory(tiff_.get(), directory) != 0));
}

ByteOrder TiffFile::byte_order() const {
    return TIFFIsBigEndian(tiff_.get()) != 0 ? ByteOrder::big : ByteOrder::little;
}

std::uint64_t TiffFile::first_sample_offset() const {
    return TIFFGetStrileOffset(tiff_.get(), 0);
}

void TiffFile::check(bool succeeded) const {
    if (!succeeded || lost_a_tag_)
        fail(ErrorCode::bad_data, "it is truncated or corrupt: {}",
             diagnostic_.empty() ? "a TIFF tag or page cannot be read"
                                 : printable(diagnostic_, 200));
}

std::vector<TiffPage> TiffFile::pages() {
    std::vector<TiffPage> pages;
    for (;; check(TIFFReadDirectory(tiff_.get()) != 0)) {
        if ((tag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) == 0 || pages.empty())
            check_backing(pages.emplace_back(current_page()));
        if (TIFFLastDirectory(tiff_.get()) != 0)
            break;
    }
    check_last_directory();
    return pages;
}

TiffPage TiffFile::current_page() {
    const auto width = tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
    const auto height = tag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    const auto strip_height = std::min(tag(TIFFTAG_ROWSPERSTRIP, height), height);
    const auto compression = tag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    if (TIFFIsCODECConfigured(compression) == 0)
        fail(ErrorCode::unsupported, "libtiff cannot undo its compression, number {}", compression);
    if (tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR ||
        tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) != 1)
        fail(ErrorCode::unsupported, "its pages are YCbCr or have depth; save plain grey pages");
    return {.directory = TIFFCurrentDirOffset(tiff_.get()),
            .width = axis_length(width),
            .height = axis_length(height),
            .tile_width = axis_length(tag(TIFFTAG_TILEWIDTH, width)),
            .tile_height = axis_length(tag(TIFFTAG_TILELENGTH, strip_height)),
            .channels = axis_length(tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)),
            .type = sample_type(tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT),
                                tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)),
            .is_planar = tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
            .is_compressed = compression != COMPRESSION_NONE};
}

void TiffFile::check_backing(const TiffPage& page) {
    TIFF* const tiff = tiff_.get();
    const std::uint32_t count =
        (TIFFIsTiled(tiff) != 0 ? TIFFNumberOfTiles : TIFFNumberOfStrips)(tiff);
    std::uint64_t stored = 0;
    for (std::uint32_t tile = 0; tile < count; ++tile) {
        const std::uint64_t size = TIFFGetStrileByteCount(tiff, tile);
        check(size != 0);
        file_.require(TIFFGetStrileOffset(tiff, tile), size);
        stored += size;
    }
    const Int3 padded{std::max(page.width, page.tile_width),
                      std::max(page.height, page.tile_height), page.channels};
    const std::uint64_t needed =
        byte_count(padded, page.type) / (page.type == SampleType::boolean ? 8 : 1);
    uncompressed_bytes_ += page.is_compressed ? 0 : needed;
    if (needed / max_codec_ratio > stored || uncompressed_bytes_ > file_.size())
        fail(ErrorCode::bad_data, "truncated: it is too small for its pages of {} x {}", page.width,
             page.height);
}

/// libtiff takes a file that ends within the link to the next page for one with no more pages.
void TiffFile::check_last_directory() {
    const bool is_big = TIFFIsBigTIFF(tiff_.get()) != 0;
    const std::uint64_t offset = TIFFCurrentDirOffset(tiff_.get());
    const auto entries = [&](auto count) {
        const auto bytes = std::as_writable_bytes(std::span(&count, 1));
        file_.read(offset, bytes);
        to_native(bytes, sample_type_of<decltype(count)>(), byte_order());
        return std::uint64_t{count};
    };
    file_.require(offset, is_big ? 8 + 20 * entries(std::uint64_t{}) + 8
                                 : 2 + 12 * entries(std::uint16_t{}) + 4);
}

Bytes TiffFile::read(const TiffPage& page, int channel, const Region& box) {
    TIFF* const tiff = tiff_.get();
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const auto plane = std::uint16_t(page.is_planar ? channel : 0);
    const int interleaved = page.is_planar ? 1 : page.channels;
    const Layout layout = lay_out(
        {{Role::channel, interleaved}, {Role::x, page.tile_width}, {Role::y, page.tile_height}},
        page.type, {.channel = channel - plane});
    check_decoded_size(layout.array_size);

    const std::size_t sample_size = size_of(page.type);
    const auto [left, top, z] = box.origin;
    Bytes bytes;
    Bytes tile;
    for (int y = top, rows = 0; y < top + box.size[1]; y += rows) {
        rows = std::min(page.tile_height - y % page.tile_height, top + box.size[1] - y);
        for (int x = left, columns = 0; x < left + box.size[0]; x += columns) {
            columns = std::min(page.tile_width - x % page.tile_width, left + box.size[0] - x);
            tile.resize(layout.array_size);
            const tmsize_t size =
                is_tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, x, y, 0, plane),
                                               tile.data(), std::ssize(tile))
                         : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), tile.data(),
                                                std::ssize(tile));
            check(size > 0);
            tile.resize(size);
            if (page.type == SampleType::boolean)
                tile = unpack_bits(tile, std::size_t(page.tile_width) * interleaved);
            const Region share{{x % page.tile_width, y % page.tile_height, 0}, {columns, rows, 1}};
            check(layout.offset(share.origin) + layout.extent(share.size) <= tile.size());

            const Bytes samples = gather(layout, share, tile);
            bytes.resize(byte_count({box.size[0], y - top + rows, 1}, page.type));
            for (std::size_t row = 0; row < std::size_t(rows); ++row)
                std::copy_n(&samples[row * columns * sample_size], columns * sample_size,
                            &bytes[((y - top + row) * box.size[0] + (x - left)) * sample_size]);
        }
    }
    return bytes;
}

} // namespace isomarch::io
