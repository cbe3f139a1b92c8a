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
    double resolution = 4;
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
            TIFFSetField(tiff, TIFFTAG_XRESOLUTION, layout.resolution);
            TIFFSetField(tiff, TIFFTAG_YRESOLUTION, layout.resolution / 2);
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
    check_refused(file("ImageJ=1.54\nunit=micron\nzunit=sec\n"), ErrorCode::bad_data,
                  "`ReadOptions::spacing`");
    check_ramp(folder / "a.tif", {voxels}, {.spacing = voxels.spacing()});
}

TEST_CASE("ImageJ's depth has no sign, and is a pixel's width where it was never set") {
    const Folder folder;
    const auto file = [&](const std::string& lines, double resolution = 4) {
        return write_tiff(
            folder / "a.tif",
            {.description = "ImageJ=1.54\nimages=3\nunit=mm\n" + lines, .resolution = resolution});
    };
    check_ramp(file("spacing=-3\n"), {Affine::from_spacing({0.25, 0.5, 3})});
    check_warning(folder / "a.tif", "");
    check_ramp(file(""), {Affine::from_spacing({0.25, 0.5, 1})});
    check_warning(folder / "a.tif", "taken as 1 mm");
    check_ramp(file("", 100), {Affine::from_spacing({0.01, 0.02, 0.01})});

    for (int z = 0; z < 3; ++z)
        write_tiff(folder / fmt::format("z{}.tif", z),
                   {.first_page = z, .pages = 1, .description = "ImageJ=1.54\nunit=mm\n"});
    check_ramp(folder.path(), {Affine::from_spacing({0.25, 0.5, 0.25})});
    check_warning(folder.path(), "taken as 0.25 mm");
}

#if ISOMARCH_READS_XML
TEST_CASE("OME-TIFF may hold several images, and spread its planes over files") {
    const Folder folder;
    const auto image = [](const std::string& name, const std::string& sizes,
                          const std::string& data) {
        return fmt::format(
            R"(<ome:Image Name="{}"><ome:Pixels DimensionOrder='XYZCT' SizeX="5" SizeY="4" {} )"
            R"(PhysicalSizeX="0.25" PhysicalSizeY="500" PhysicalSizeYUnit="nm" PhysicalSizeZ="3">{}</ome:Pixels></ome:Image>)",
            name, sizes, data);
    };
    const auto ome = [](const std::string& images) {
        return R"(<ome:OME xmlns:ome="x">)" + images + "</ome:OME>";
    };
    const auto file = [&](const std::string& images) {
        return write_tiff(folder / "a.ome.tif", {.pages = 6, .description = ome(images)});
    };
    const Affine voxels = Affine::from_spacing({0.25, 0.5, 3});
    const std::string deep = R"(SizeZ="3")";
    check_ramp(file(image("", deep + R"( SizeC="2")", "")), {voxels, 60}, {.channel = 1});
    check_ramp(file(image("", deep, R"(<TiffData><UUID FileName="old name.tif"/></TiffData>)")),
               {voxels});
    check_damage(folder / "a.ome.tif");
    check_refused(file(image("", R"(SizeZ="2000000000")", "")), ErrorCode::bad_data,
                  "needs page 7");

    file(image("A &amp; B", deep, R"(<TiffData IFD="3" PlaneCount="3"/>)") +
         image("C", deep, "<TiffData/>"));
    check_refused(folder / "a.ome.tif", ErrorCode::ambiguous, "0: A & B");
    check_ramp(folder / "a.ome.tif", {voxels, 60}, {.series = 0});
    check_ramp(folder / "a.ome.tif", {voxels}, {.series = 1});
    remove(folder / "a.ome.tif");

    const std::array names{"top.tif", "middle.tif", "bottom.tif"};
    std::string planes;
    for (int z = 0; z < 3; ++z)
        planes += fmt::format(R"(<TiffData FirstZ="{}" IFD="0"><UUID FileName="{}"/></TiffData>)",
                              z, names[z]);
    const std::string spread = ome(image("", deep, planes));
    folder.write("all.companion.ome", spread);
    for (const std::string& description :
         {spread, ome(R"(<BinaryOnly MetadataFile="all.companion.ome"/>)")}) {
        for (int z = 0; z < 3; ++z)
            write_tiff(folder / names[z],
                       {.first_page = z, .pages = 1, .description = description});
        check_ramp(folder.path(), {voxels});
        check_ramp(folder / "middle.tif", {voxels});
    }
    remove(folder / "top.tif");
    check_refused(folder.path(), ErrorCode::file_access, "top.tif");
}
#endif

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
