#pragma once

#include "engine/io/volume/common/source.hpp"

#include <tiffio.h>

namespace isomarch::io {

/// One image of a TIFF file. Its strips count as tiles as wide as itself.
struct TiffPage {
    std::uint64_t directory = 0;
    int width = 0;
    int height = 0;
    int tile_width = 0;
    int tile_height = 0;
    int channels = 1;
    SampleType type{};
    bool is_planar = false;
    bool is_compressed = false;
};

/// An open TIFF file, whose diagnostics become errors rather than being printed.
class TiffFile {
public:
    /// Stands at the page whose directory is at this offset, or else at the first.
    explicit TiffFile(const Path& path, std::uint64_t directory = 0);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;

    /// A tag of the current page.
    template <typename T>
    T tag(std::uint32_t id, T fallback = {}) const {
        TIFFGetField(tiff_.get(), id, &fallback);
        return fallback;
    }
    std::string description() const { return tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""); }
    ByteOrder byte_order() const;
    std::uint64_t first_sample_offset() const;

    /// Walks to the last page and lists all but thumbnails. Throws if the file cannot back one.
    std::vector<TiffPage> pages();
    /// Decodes the tiles of the current page that `box` touches.
    Bytes read(const TiffPage& page, int channel, const Region& box);

private:
    void check(bool succeeded) const;
    TiffPage current_page();
    void check_backing(const TiffPage& page);
    void check_last_directory();

    InputFile file_;
    std::string diagnostic_;
    bool lost_a_tag_ = false;
    std::uint64_t uncompressed_bytes_ = 0;
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

} // namespace isomarch::io
