#include "tests/engine/io/files.hpp"

#include <fmt/format.h>
#include <tiffio.h>

namespace isomarch::test {
namespace {

struct Tiff {
    const char* mode = "w";
    int first_page = 0;
    int pages = 3;
    int compression = COMPRESSION_NONE;
    bool tiled = false;
    std::string description{};
};

Path write_tiff(const Path& path, const Tiff& layout) {
    TIFF* tiff = TIFFOpen(path.string().c_str(), layout.mode);
    for (int page = layout.first_page; page < layout.first_page + layout.pages; ++page) {
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, 5);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, 4);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 16);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, layout.compression);
        if (!layout.description.empty()) {
            TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, layout.description.c_str());
            TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 4.0);
            TIFFSetField(tiff, TIFFTAG_YRESOLUTION, 2.0);
        }
        const auto rows = [&](int y, int count) {
            return ramp<std::int16_t>(ByteOrder::little, page * ramp_slice + 5 * y, 5 * count);
        };
        if (layout.tiled) {
            TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
            TIFFSetField(tiff, TIFFTAG_TILELENGTH, 16);
            std::string tile(512, '\0');
            for (int y = 0; y < 4; ++y)
                tile.replace(std::size_t{32} * y, 10, rows(y, 1));
            TIFFWriteEncodedTile(tiff, 0, tile.data(), 512);
        } else {
            TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 3);
            TIFFWriteEncodedStrip(tiff, 0, rows(0, 3).data(), 30);
            TIFFWriteEncodedStrip(tiff, 1, rows(3, 1).data(), 10);
        }
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return path;
}

} // namespace

TEST_CASE("TIFF stacks in strips and tiles") {
    const Folder folder;
    for (const Tiff& layout :
         {Tiff{}, Tiff{.mode = "wb", .compression = COMPRESSION_LZW},
          Tiff{.mode = "w8", .compression = COMPRESSION_ADOBE_DEFLATE, .tiled = true}}) {
        check_ramp(write_tiff(folder / "a.TIF", layout));
        check_damage(folder / "a.TIF");
    }
}

TEST_CASE("a TIFF description gives the voxel size and the order of pages") {
    const Folder folder;
    const auto file = [&](int pages, const std::string& description) {
        return write_tiff(folder / "a.tif", {.pages = pages, .description = description});
    };
    const Affine voxels = Affine::from_spacing({0.25, 0.5, 3});
    const std::string imagej = "ImageJ=1.54\nunit=micron\nspacing=3\n";
    check_ramp(file(3, imagej + "images=3\nslices=3\ncf=0\nc0=-100\nc1=1\n"), {voxels, -100});
    CHECK(load_volume(folder / "a.tif").info().units == "um");
    check_damage(folder / "a.tif");
    check_ramp(file(3, imagej + "images=3\nframes=3\n"), {voxels});
    check_ramp(file(3, "a scan at 4 dpi"));
    check_refused(file(2, imagej + "images=3\n"), ErrorCode::bad_data, "2 pages");

    check_refused(file(6, imagej + "images=6\nslices=3\nframes=2\n"), ErrorCode::ambiguous,
                  "`ReadOptions::frame`");
    check_ramp(folder / "a.tif", {voxels, 60}, {.frame = 1});
    check_refused(file(6, imagej + "images=6\nchannels=2\nslices=3\n"), ErrorCode::ambiguous,
                  "`ReadOptions::channel`");
    CHECK(load_volume(folder / "a.tif", {.channel = 1}).value({0, 0, 1}) == 3 * ramp_slice);
    check_ramp(
        file(
            6,
            R"(<OME><Pixels DimensionOrder="XYZCT" SizeZ="3" SizeC="2" PhysicalSizeX="0.25" PhysicalSizeY="0.5" PhysicalSizeZ="3">)"),
        {voxels, 60}, {.channel = 1});
    check_ramp(file(6, R"({"shape": [2, 3, 4, 5]})"), {.first = 60}, {.frame = 1});
    check_ramp(file(6, R"({"axes": "CZYX", "shape": [2, 3, 4, 5]})"), {.first = 60},
               {.channel = 1});
    file(6, R"({"axes": "ZCYX", "shape": [3, 2, 4, 5]})");
    CHECK(load_volume(folder / "a.tif", {.channel = 1}).value({0, 0, 1}) == 3 * ramp_slice);
    check_refused(
        write_tiff(folder / "a.tif", {.pages = 1,
                                      .compression = COMPRESSION_LZW,
                                      .description = R"({"truncated": true, "shape": [3, 4, 5]})"}),
        ErrorCode::bad_data, "gives 3");
}

TEST_CASE("TIFF axes in different units are brought to that of x") {
    const Folder folder;
    const auto file = [&](const std::string& description) {
        return write_tiff(folder / "a.tif", {.description = description});
    };
    const Affine voxels = Affine::from_spacing({0.25, 0.5, 3});
    check_ramp(file("ImageJ=1.54\nunit=micron\nzunit=nm\nspacing=3000\n"), {voxels});
    check_ramp(file(R"(<Pixels PhysicalSizeX="0.25" PhysicalSizeY="500" PhysicalSizeYUnit="nm")"
                    R"( PhysicalSizeZ="0.003" PhysicalSizeZUnit="mm">)"),
               {voxels});
    check_refused(file("ImageJ=1.54\nunit=micron\nzunit=sec\n"), ErrorCode::bad_data,
                  "`ReadOptions::spacing`");
    check_ramp(folder / "a.tif", {voxels}, {.spacing = voxels.spacing()});
}

TEST_CASE("numbered TIFF files are slices, or time points if each is a stack") {
    const Folder folder;
    for (int i = 0; i < 3; ++i) {
        write_tiff(folder / fmt::format("slice_{}.tif", 9 + i), {.first_page = i, .pages = 1});
        write_tiff(folder / fmt::format("time_{}.tif", i), {.first_page = 3 * i});
    }
    check_ramp(folder / "slice_9.tif");
    check_ramp(folder / "time_1.tif", {.first = 60});
    check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::frame`", {.series = 1});
    check_ramp(folder.path(), {.first = 120}, {.series = 1, .frame = 2});
}

} // namespace isomarch::test
