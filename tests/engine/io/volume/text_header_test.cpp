#include "tests/engine/io/files.hpp"

#include <bzlib.h>
#include <fmt/format.h>

namespace isomarch::test {
namespace {

using enum ByteOrder;

const Affine oblique{{{{0, -2, 0, 10}, {0.5, 0, 0, 20}, {0, 1, 3, -30}}}};

[[maybe_unused]] std::string bzip2(std::string bytes) {
    std::string packed(bytes.size() + 1000, '\0');
    auto size = unsigned(packed.size());
    BZ2_bzBuffToBuffCompress(packed.data(), &size, bytes.data(), unsigned(bytes.size()), 1, 0, 0);
    return packed.substr(0, size);
}

std::string repeated(const std::string& bytes, int count) {
    std::string all;
    for (int i = 0; i < count; ++i)
        all += bytes;
    return all;
}

void write_slices(const Folder& folder) {
    for (int z = 0; z < 3; ++z)
        folder.write(fmt::format("z{:03}.raw", 8 + z),
                     ramp<std::int16_t>(little, z * ramp_slice, ramp_slice));
}

} // namespace

TEST_CASE("MetaImage, attached and detached") {
    const Folder folder;
    const std::string head = "NDims = 3\r\nDimSize=5 4 3\r\nElementType = MET_SHORT\r\n";
    const auto file = [&](const std::string& rest) { return folder.write("a.MHA", head + rest); };
    const std::string local = "ElementDataFile = LOCAL\r\n";
    const std::string samples = ramp<std::int16_t>();

    check_ramp(
        file(
            "Offset = 10 20 -30\nElementSpacing = 0.5 1 3\nTransformMatrix = 0 1 0 -2 0 1 0 0 1\n" +
            local + samples),
        {oblique});
    check_damage(folder / "a.MHA");
    check_ramp(file("CompressedData = True\n" + local + gzip(samples)));
    check_damage(folder / "a.MHA");
    check_ramp(file("BinaryData = False\n" + local + ramp_text()));
    check_refused(file("ElementSpacing = 0,5 1 1\n" + local + samples), ErrorCode::bad_data, "0,5");
    check_refused(
        file("ElementNumberOfChannels = 2\n" + local + ramp<std::int16_t>(little, 0, 120)),
        ErrorCode::ambiguous, "`ReadOptions::channel`");
    check_ramp(folder / "a.MHA", {.first = 1, .step = 2}, {.channel = 1});

    folder.write("100% my scan.dat", "head" + ramp<std::int16_t>(big));
    for (const int size : {4, -1})
        check_ramp(file(fmt::format(
            "ElementByteOrderMSB = true\nHeaderSize = {}\nElementDataFile = 100% my scan.dat",
            size)));
    check_refused(file("ElementDataFile = gone.raw\n"), ErrorCode::file_access, "gone.raw");
    check_refused(file(repeated("\n", 200'000)), ErrorCode::too_large, "header goes on");
    write_slices(folder);
    check_ramp(file("ElementDataFile = z%03d.raw 8 10 1\n"));
    check_ramp(file("ElementDataFile = LIST\nz008.raw\nz009.raw\nz010.raw\n"));
    check_refused(file("ElementDataFile = z%03d.raw 8 9 1\n"), ErrorCode::bad_data, "2 data files");
}

TEST_CASE("cube files run fastest along z, and their orbitals are channels") {
    const Folder folder;
    const auto file = [&](std::string_view atoms, int sign, std::string_view orbitals,
                          int channels) {
        std::string text = fmt::format(
            "a title\r\n\r\n{}\r\n{} 0.5 0 0\r\n4 0.25 1 0\r\n3 0 0 2\r\n8 8.0 0 0 0\r\n{}", atoms,
            5 * sign, orbitals);
        for (int i = 0; i < ramp_count * channels; ++i) {
            const int at = i / channels;
            const int value = at / 12 + at / 3 % 4 * 5 + at % 3 * ramp_slice + i % channels * 100;
            text += fmt::format("{:13.5E}{}", double(value), i % 6 == 5 ? "\r\n" : "");
        }
        return folder.write("a.cube", text);
    };
    const Affine sheared{{{{0.5, 0.25, 0, -1}, {0, 1, 0, -2}, {0, 0, 2, -3}}}};
    check_ramp(file("1 -1 -2 -3", 1, "", 1), {sheared});
    CHECK(load_volume(folder / "a.cube").info().units == "bohr");
    CHECK(load_volume(file("1 -1 -2 -3", -1, "", 1)).info().units == "angstrom");
    check_ramp(file("1 -1 -2 -3 4", 1, "", 4), {sheared, 300}, {.channel = 3});
    check_ramp(file("-1 -1 -2 -3 1", 1, "3 21 22\n 23\n", 3), {sheared, 200}, {.channel = 2});
    check_refused(folder / "a.cube", ErrorCode::ambiguous, "2: orbital 23");
    check_refused(file("2000000000 -1 -2 -3", 1, "", 1), ErrorCode::bad_data, "truncated");
    check_refused(file("1 -1 -2 -3 2", 1, "", 1), ErrorCode::bad_data, "60 of 120", {.channel = 0});

    const Volume fortran = load_volume(folder.write(
        "a.cube",
        "\n\n0 0 0 0\n1 1 0 0\n1 0 1 0\n4 0 0 1\n 1.5D+01 2.5-101-1.00000E-100-2.50000E+00\n"));
    CHECK(std::array{fortran.value({0, 0, 0}), fortran.value({0, 0, 1}),
                     fortran.value({0, 0, 3})} == Double3{15, 0, -2.5});
}

TEST_CASE("legacy VTK structured points") {
    const Folder folder;
    const auto file = [&](std::string_view encoding, const std::string& rest) {
        return folder.write(
            "a.vtk",
            fmt::format(
                "# vtk DataFile Version 3.0\r\n\r\n{}\r\n\r\nDATASET STRUCTURED_POINTS\r\n{}",
                encoding, rest));
    };
    const std::string points = "DIMENSIONS 5 4 3\nPOINT_DATA 60\n";
    const std::string scalars = "SCALARS a short\nLOOKUP_TABLE default\n";

    check_ramp(file("BINARY",
                    "SPACING 1 2 3\nORIGIN 4 5 6\n" + points + scalars + ramp<std::int16_t>(big)),
               {Affine::from_spacing({1, 2, 3}, {4, 5, 6})});
    check_damage(folder / "a.vtk");
    check_ramp(file("BINARY", "DIMENSIONS 6 5 4\nCELL_DATA 60\nCOLOR_SCALARS a 1\n" + ramp<char>()),
               {Affine::from_spacing({1, 1, 1}, {0.5, 0.5, 0.5})});

    std::string fractions;
    for (int i = 0; i < ramp_count; ++i)
        fractions += fmt::format("{:g} ", i / 255.0);
    check_ramp(file("ASCII", points + "COLOR_SCALARS a 1\n" + fractions));

    const Path two =
        file("ASCII", "FIELD FieldData 1\nTIME 1 1 double\n0.5\n" + points + scalars + ramp_text() +
                          "METADATA\nINFORMATION 0\n\nFIELD FieldData 1\nheat 1 60 float\n" +
                          ramp_text());
    check_refused(two, ErrorCode::ambiguous, "1: heat");
    check_ramp(two, {}, {.channel = 1});
    CHECK(load_volume(two, {.channel = 1}).info().type == SampleType::float32);

    const std::string notes = "FIELD FieldData 2\norigin 1 0 int\npatient 1 2 string\n";
    check_ramp(file("ASCII", notes + "a%20b\n\n\n" + points + scalars + ramp_text()));
    check_ramp(file("BINARY", notes + "\xc1\n\x81\x2c" + std::string(300, 'x') + "\n" + points +
                                  scalars + ramp<std::int16_t>(big)));
    check_damage(folder / "a.vtk");

    check_refused(file("ASCII", points + scalars + "1 2 3"), ErrorCode::bad_data, "3 of 60");
    check_refused(file("ASCII", points + scalars + "0.5" + ramp_text().substr(1)),
                  ErrorCode::bad_data, "\"0.5\"");
    check_refused(file("ASCII", "DIMENSIONS 5 4 2\nPOINT_DATA 60\n"), ErrorCode::bad_data,
                  "5 x 4 x 2");
}

#if ISOMARCH_READS_NRRD
TEST_CASE("NRRD in every encoding, attached and detached") {
    const Folder folder;
    const auto file = [&](const std::string& rest) {
        return folder.write(
            "a.nrrd",
            "NRRD0004\r\n# a: b\r\ntype: short\r\nendian: little\r\nkey:=value\r\n" + rest);
    };
    const std::string sizes = "dimension: 3\nsizes: 5 4 3\n";
    const std::string samples = ramp<std::int16_t>();

    check_ramp(
        file(sizes +
             "space: RAS\nspace directions: (0,0.5,0) (-2,0,1) (0,0,3)\nspace origin: (10,20,-30)\n"
             "space units: \"mm\" \"mm\" \"mm\"\nencoding: raw\r\n\r\n" +
             samples),
        {oblique});
    CHECK(load_volume(folder / "a.nrrd").info().units == "mm");
    check_damage(folder / "a.nrrd");
    check_ramp(file(sizes + "spacings: 1 2.5 3\nencoding: ascii\n\n" + ramp_text()),
               {Affine::from_spacing({1, 2.5, 3})});
    check_ramp(file(sizes + "axis mins: 1 0 0\naxis maxs: 9 8 3\ncenters: node cell ???\n" +
                    "encoding: raw\n\n" + samples),
               {Affine::from_spacing({2, 2, 1}, {1, 1, 0.5})});
    check_refused(file(sizes + "encoding: gz\nbyte skip: -1\n\n" +
                       repeated(gzip(std::string(1 << 20, '\0')), 9000)),
                  ErrorCode::too_large, "64 MiB before the first sample");
    check_ramp(file(sizes + "encoding: bzip2\n\n" + bzip2(samples)));
    check_damage(folder / "a.nrrd");
    for (const int skip : {4, -1})
        check_ramp(file(fmt::format("{}encoding: gz\nline skip: 1\nbyte skip: {}\n\nskipped\n{}",
                                    sizes, skip, gzip("head" + samples))));
    check_refused(file("dimension: 3\nsizes: 5 4\nencoding: raw\n\n" + samples),
                  ErrorCode::bad_data, "its header is wrong");
    check_refused(file("e\n" + sizes), ErrorCode::bad_data, "its header is wrong");

    write_slices(folder);
    check_ramp(file(sizes + "encoding: raw\ndata file: z%03d.raw 8 10 1\n"));
    check_ramp(file(sizes + "encoding: raw\ndata file: LIST\nz008.raw\nz009.raw\nz010.raw\n"));

    const std::string two = "encoding: raw\n\n" + ramp<std::int16_t>(little, 0, 120);
    check_refused(file("dimension: 4\nsizes: 2 5 4 3\nkinds: list domain domain domain\n" + two),
                  ErrorCode::ambiguous, "`ReadOptions::channel`");
    check_ramp(folder / "a.nrrd", {.first = 1, .step = 2}, {.channel = 1});
    check_refused(file("dimension: 4\nsizes: 5 4 3 2\n" + two), ErrorCode::ambiguous,
                  "`ReadOptions::frame`");
    check_ramp(folder / "a.nrrd", {.first = 60}, {.frame = 1});
}
#else
TEST_CASE("a format that is left out is refused by name") {
    const Folder folder;
    check_refused(folder.write("a.nrrd", "NRRD0004\n"), ErrorCode::unsupported, "NRRD");
}
#endif

} // namespace isomarch::test
