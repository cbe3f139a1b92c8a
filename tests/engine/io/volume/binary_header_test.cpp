#include "tests/engine/io/files.hpp"

#include <fmt/format.h>
#include <nifti2_io.h>

#include <cmath>
#include <fstream>

namespace isomarch::test {
namespace {

using enum ByteOrder;

template <typename Header = nifti_1_header>
Header nifti_header(std::int16_t datatype) {
    Header header{};
    header.sizeof_hdr = sizeof header;
    header.vox_offset = sizeof header + 4;
    header.datatype = datatype;
    std::copy_n(sizeof header == 348 ? "n+1" : "n+2", 4, header.magic);
    for (int i = 0; i < 8; ++i) {
        header.dim[i] = std::array<std::int16_t, 8>{3, 5, 4, 3, 1, 1, 1, 1}[i];
        header.pixdim[i] = 1;
    }
    return header;
}

template <typename Header>
std::string nifti(const Header& header, const std::string& samples) {
    return bytes_of(header) + std::string(4, '\0') + samples;
}

std::string npy(std::string_view dtype, std::string_view shape, const std::string& samples,
                char version = 1, std::string_view fortran = "False") {
    const std::string header = fmt::format(
        "{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", dtype, fortran, shape);
    return fmt::format("\x93NUMPY{}{}{}{}{}", version, '\0',
                       bytes_of(header.size()).substr(0, version == 1 ? 2 : 4), header, samples);
}

/// An MRC file from header words by their number; the others describe the ramp.
std::string mrc(const std::vector<std::pair<int, double>>& changes, const std::string& samples,
                ByteOrder order = little) {
    std::array<double, 256> words{5, 4, 3, 1, 0, 0, 0, 5, 4, 3, 5, 4, 3, 90, 90, 90, 1, 2, 3};
    for (const auto& [word, value] : changes)
        words[word] = value;
    std::string bytes;
    for (int i = 0; i < 256; ++i) {
        const bool is_real = (i >= 10 && i < 16) || (i >= 49 && i < 52);
        bytes += is_real ? bytes_of(float(words[i]), order) : bytes_of(int(words[i]), order);
    }
    return bytes + samples;
}

} // namespace

TEST_CASE("MGH is placed by its centre") {
    const Folder folder;
    const auto mgh = [](int version, int frames, std::int16_t is_placed) {
        std::string bytes;
        for (const int word : {version, 5, 4, 3, frames, 4, 0})
            bytes += bytes_of(word, big);
        bytes += bytes_of(is_placed, big);
        for (const int number :
             {2, 3, 4, /* x */ 0, 1, 0, /* y */ 0, 0, -1, /* z */ 1, 0, 0, 10, 20, 30})
            bytes += bytes_of(float(number), big);
        bytes.resize(284);
        return bytes + ramp<std::int16_t>(big, 0, frames * ramp_count) + "scan parameters";
    };
    const Affine placed{{{{0, 0, 4, 4}, {2, 0, 0, 15}, {0, -3, 0, 36}}}};
    check_ramp(folder.write("a.mgh", mgh(1, 1, 1)), {placed});
    check_damage(folder / "a.mgh");
    check_ramp(folder.write("a.mgz", gzip(mgh(1, 2, 1))), {placed, 60}, {.frame = 1});
    check_ramp(folder.write("a.mgz", gzip(mgh(0x101, 1, 0))),
               {{{{{-1, 0, 0, 2.5}, {0, 0, 1, -1.5}, {0, -1, 0, 2}}}}});
    CHECK(load_volume(folder / "a.mgz").info().holds_labels);
    check_damage(folder / "a.mgz");
}

TEST_CASE("NIfTI may say that it holds labels, and Analyze cannot say which side is left") {
    const Folder folder;
    auto header = nifti_header(DT_UINT8);
    CHECK_FALSE(
        load_volume(folder.write("a.nii", nifti(header, ramp<char>()))).info().holds_labels);
    header.intent_code = NIFTI_INTENT_LABEL;
    CHECK(load_volume(folder.write("a.nii", nifti(header, ramp<char>()))).info().holds_labels);
    check_warning(folder / "a.nii", "");

    header.magic[0] = 0;
    header.vox_offset = 0;
    folder.write("b.img", ramp<char>());
    check_warning(folder.write("b.hdr", bytes_of(header)), "`ReadOptions::flip`");
    check_warning(folder / "b.hdr", "", {.flip = {true}});
}

TEST_CASE("NumPy arrays can be taken as [x, y, z], and flipped within their box") {
    const Folder folder;
    const Path path = folder.write("a.npy", npy("<i2", "5, 4, 3", ramp<std::int16_t>(), 1, "True"));
    check_ramp(path, {}, {.axes = AxisOrder::xyz});
    check_ramp(path, {Affine::from_spacing({-1, 2, -3}, {4, 0, 6})},
               {.spacing = Double3{1, 2, 3}, .axes = AxisOrder::xyz, .flip = {true, false, true}});
}

TEST_CASE(
    "an unknown ending gets the known ones, and advice on bare samples only if it may be so") {
    const Folder folder;
    check_refused(folder.write("a.bin", "data"), ErrorCode::unsupported, "`RawOptions::size`");
    check_refused(folder.write("a.rar", "data"), ErrorCode::unsupported,
                  "format. A volume ends in");
    check_refused(folder / "a.rar", ErrorCode::unsupported, " .mgz ");
}

TEST_CASE("NIfTI takes the sform, else the qform, else the spacing") {
    const Folder folder;
    auto header = nifti_header(DT_INT16);
    const auto file = [&] { return folder.write("a.NII", nifti(header, ramp<std::int16_t>())); };
    header.pixdim[1] = 2;
    header.xyzt_units = NIFTI_UNITS_MICRON | NIFTI_UNITS_SEC;
    check_ramp(file(), {Affine::from_spacing({2, 1, 1})});
    CHECK(load_volume(file()).info().units == "um");

    header.qform_code = 1;
    header.quatern_d = 1; // Half a turn about z.
    header.pixdim[0] = -1;
    header.qoffset_y = 7;
    check_ramp(file(), {Affine::from_spacing({-2, -1, -1}, {0, 7, 0})});
    header.pixdim[2] = 0;
    check_refused(file(), ErrorCode::bad_data, "`ReadOptions::spacing`");
    check_ramp(file(), {Affine::from_spacing({-3, 4, -5}, {0, 7, 0})},
               {.spacing = Double3{3, 4, 5}});

    header.sform_code = 2;
    header.srow_x[1] = header.srow_y[0] = header.srow_z[0] = 3;
    header.srow_z[2] = header.srow_z[3] = 4;
    header.scl_slope = -2.5;
    header.scl_inter = 10;
    check_ramp(file(), {{{{{0, 3, 0, 0}, {3, 0, 0, 0}, {3, 0, 4, 4}}}}, 10, -2.5});
    check_damage(file());
    header.srow_x[1] = 0;
    header.srow_z[1] = 1;
    check_refused(file(), ErrorCode::bad_data, "singular");
}

TEST_CASE("NIfTI-2, pairs, time points and NaN") {
    const Folder folder;
    auto second = nifti_header<nifti_2_header>(DT_FLOAT64);
    second.dim[0] = 4;
    second.dim[4] = 2;
    nifti_swap_as_nifti2(&second);
    const Path series = folder.write("t.nii.gz", gzip(nifti(second, ramp<double>(big, 0, 120))));
    check_refused(series, ErrorCode::ambiguous, "`ReadOptions::frame`");
    check_refused(series, ErrorCode::invalid_argument, "0 to 1", {.frame = 2});
    check_ramp(series, {.first = 60}, {.frame = 1});

    auto header = nifti_header(DT_FLOAT32);
    const std::string samples = bytes_of(NAN) + ramp<float>(little, 1, ramp_count - 1);
    CHECK(std::isnan(load_volume(folder.write("n.nii", nifti(header, samples))).value({})));

    header.vox_offset = 0;
    header.magic[1] = 'i';
    folder.write("p.img", ramp<float>());
    check_ramp(folder.write("p.hdr", bytes_of(header)));
    check_ramp(folder / "p.img");
    check_damage(folder / "p.hdr", folder / "p.img");
}

TEST_CASE("gzip is verified, may come in several streams, and cannot be a bomb") {
    const Folder folder;
    auto header = nifti_header(DT_UINT8);
    const std::string sound = nifti(header, ramp<std::uint8_t>());
    check_ramp(folder.write("a.nii.gz", gzip(sound.substr(0, 370)) + gzip(sound.substr(370))));
    check_damage(folder / "a.nii.gz");

    std::string wrong_sum = gzip(sound + std::string(1000, 'x'));
    wrong_sum[wrong_sum.size() - 6] ^= 1;
    check_refused(folder.write("b.nii.gz", wrong_sum), ErrorCode::bad_data, "corrupt");
    check_refused(folder.write("c.nii.gz", gzip(sound + std::string(2 << 20, '\0'))),
                  ErrorCode::bad_data, "far more");

    header.dim[1] = header.dim[2] = header.dim[3] = 2100;
    const std::string huge = gzip(nifti(header, std::string(1000, '\0')));
    check_refused(folder.write("d.nii.gz", huge), ErrorCode::bad_data, "cannot hold");
    resize_file(folder / "d.nii.gz", 10 << 20);
    check_refused(folder / "d.nii.gz", ErrorCode::too_large, "8 GiB");
}

TEST_CASE("gzip beyond the memory limit is read in any order, and still verified") {
    const Folder folder;
    auto header = nifti_header(DT_INT32);
    header.dim[1] = header.dim[2] = header.dim[3] = 90;
    const std::string plain = nifti(header, ramp<std::int32_t>(little, 0, 90 * 90 * 90));
    std::string packed = gzip(plain.substr(0, 1'500'000)) + gzip(plain.substr(1'500'000));
    VolumeReader reader(folder.write("a.nii.gz", packed), {.max_kept_bytes = 1 << 20});
    for (const int z : {88, 3, 40, 41, 31, 0})
        CHECK(reader.read({{5, 6, z}, {9, 9, 2}}).value({1, 2, 1}) ==
              6 + 8 * 90 + (z + 1) * 90 * 90);

    packed[packed.size() - 6] ^= 1;
    VolumeReader damaged(folder.write("a.nii.gz", packed), {.max_kept_bytes = 1 << 20});
    check_error([&] { damaged.read({{}, {1, 1, 1}}); }, ErrorCode::bad_data, "corrupt");
}

TEST_CASE("NumPy arrays of every type, byte order and version") {
    const Folder folder;
    char version = 0;
    const auto check = [&]<typename T>(T, std::string_view code) {
        for (const ByteOrder order : {little, big}) {
            const std::string dtype = fmt::format("{}{}", order == big ? '>' : '<', code);
            const int first = std::is_signed_v<T> ? -30 : 150;
            const Path path = folder.write(
                "a.npy", npy(dtype, "3, 4, 5", ramp<T>(order, first), char(1 + version++ % 3)));
            check_ramp(path, {.first = double(first)});
            CHECK(load_volume(path).info().type == sample_type_of<T>());
        }
    };
    check(std::uint8_t{}, "u1");
    check(std::int8_t{}, "i1");
    check(std::uint16_t{}, "u2");
    check(std::int16_t{}, "i2");
    check(std::uint32_t{}, "u4");
    check(std::int32_t{}, "i4");
    check(std::uint64_t{}, "u8");
    check(std::int64_t{}, "i8");
    check(float{}, "f4");
    check(double{}, "f8");
    check_damage(folder / "a.npy");

    // Half floats step by one from 1024, whose bits are 0x6400.
    check_ramp(folder.write("h.npy", npy(">f2", "3, 4, 5", ramp<std::uint16_t>(big, 0x6400))),
               {.first = 1024});
    const Volume mask = load_volume(folder.write("m.npy", npy("|b1", "3, 4, 5", ramp<char>())));
    CHECK(mask.value({0, 0, 0}) == 0);
    CHECK(mask.value({4, 3, 2}) == 1);
    check_refused(folder.write("c.npy", npy("<c8", "3, 4, 5", ramp<double>())),
                  ErrorCode::unsupported, "c8");
}

TEST_CASE("NumPy arrays in Fortran order and with a fourth axis") {
    const Folder folder;
    std::string transposed;
    for (int i = 0; i < ramp_count; ++i)
        transposed += char(i / 12 + i / 3 % 4 * 5 + i % 3 * 20);
    check_ramp(folder.write("f.npy", npy("|u1", "3, 4, 5", transposed, 1, "True")));
    check_ramp(folder.write("f.npy.gz", gzip(read_file(folder / "f.npy"))));
    check_ramp(folder.write("a.npy", npy("|u1", "1, 3, 4, 5", ramp<char>())));
    check_ramp(folder.write("b.npy", npy("|u1", "3, 4, 5, 1", ramp<char>())));

    const std::string two = ramp<char>(little, 0, 120);
    check_refused(folder.write("t.npy", npy("|u1", "2, 3, 4, 5", two)), ErrorCode::ambiguous,
                  "`ReadOptions::frame`");
    check_ramp(folder / "t.npy", {.first = 60}, {.frame = 1});
    check_refused(folder.write("c.npy", npy("|u1", "3, 4, 5, 2", two)), ErrorCode::ambiguous,
                  "`ReadOptions::channel`");
    check_ramp(folder / "c.npy", {.first = 1, .step = 2}, {.channel = 1});
}

TEST_CASE("MRC maps keep their cell, axis order and origin") {
    const Folder folder;
    const std::string samples = ramp<std::int16_t>();
    check_ramp(folder.write("a.map.gz", gzip(mrc({{10, 10}, {4, -2}, {23, 4}},
                                                 "head" + ramp<std::int16_t>(big), big))),
               {Affine::from_spacing({2, 1, 1}, {-4, 0, 0})});
    check_ramp(folder.write("b.mrc", mrc({{16, 2}, {17, 1}, {10, 10}, {50, 9}}, samples)),
               {{{{{0, 2, 0, 0}, {1, 0, 0, 9}, {0, 0, 1, 0}}}}});
    check_ramp(folder.write("c.mrc", mrc({{15, 120}}, samples)),
               {{{{{1, -0.5, 0, 0}, {0, std::sqrt(0.75), 0, 0}, {0, 0, 1, 0}}}}});
    check_damage(folder / "c.mrc");

    const std::string bytes = ramp<std::uint8_t>(little, 150);
    check_ramp(folder.write("d.mrc", mrc({{3, 0}}, bytes)), {.first = 150 - 256});
    check_ramp(folder.write("imod.rec", mrc({{3, 0}, {38, 1146047817}}, bytes)), {.first = 150});
    check_ramp(
        folder.write("stack.mrc", mrc({{2, 6}, {22, 401}}, ramp<std::int16_t>(little, 0, 120))),
        {.first = 60}, {.frame = 1});
    check_refused(folder.write("e.mrc", mrc({{17, 1}}, samples)), ErrorCode::bad_data,
                  "axis order");
}

TEST_CASE("raw files are described by their name or by options") {
    const Folder folder;
    check_ramp(folder.write("foot_5x4x3_uint16.RAW", ramp<std::uint16_t>()));
    check_ramp(folder.write("foot5x4x3-float-be.raw", ramp<float>(big)));
    check_ramp(folder.write("foot_5x4x3_int16_big_endian.raw", ramp<std::int16_t>(big)));
    check_ramp(folder.write("big_foot_5x4x3_double.raw", ramp<double>()));
    check_ramp(folder.write("foot_5x4x3_int16be.raw", ramp<std::int16_t>(big)));
    check_ramp(folder.write("foot_5x4x3_int16le.raw", ramp<std::int16_t>()));
    check_damage(folder / "foot_5x4x3_uint16.RAW");
    check_refused(folder.write("a_5x4x3_uint8.raw", ramp<std::uint16_t>()), ErrorCode::bad_data,
                  "120 bytes");
    check_ramp(folder / "a_5x4x3_uint8.raw", {}, {.raw = {.type = SampleType::uint16}});
    check_refused(folder.write("a.raw", ramp<char>()), ErrorCode::ambiguous, "`RawOptions::size`");

    const Path dump = folder.write("dump.bin", "head" + ramp<std::int32_t>(big));
    check_refused(dump, ErrorCode::unsupported, "`RawOptions::size`");
    check_refused(dump, ErrorCode::ambiguous, "`RawOptions::type`", {.raw = {.size = ramp_size}});
    check_ramp(dump, {Affine::from_spacing({1, 2, 3})},
               {.spacing = Double3{1, 2, 3}, .raw = {ramp_size, SampleType::int32, big, 4}});
    check_refused(folder / "missing.nii", ErrorCode::file_access, "cannot open");
}

TEST_CASE("a box of a huge uncompressed file is read without the rest") {
    const Folder folder;
    const Path path = folder.write("sparse_4096x4096x4096_uint8.raw", "");
    resize_file(path, (std::uint64_t{1} << 36) - 1);
    std::ofstream(path, std::ios::app) << char(7);
    const Volume corner = VolumeReader(path).read({{4090, 3000, 4094}, {6, 1096, 2}});
    CHECK(corner.value({5, 1095, 1}) == 7);
    CHECK(corner.value({5, 1095, 0}) == 0);
}

} // namespace isomarch::test
