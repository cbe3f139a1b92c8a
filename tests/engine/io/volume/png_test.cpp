#include "tests/engine/io/files.hpp"

#include <fmt/format.h>
#include <zlib.h>

namespace isomarch::test {
namespace {

using enum ByteOrder;

std::string chunk(const std::string& name, const std::string& data) {
    const std::string body = name + data;
    const auto sum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
    return bytes_of(std::uint32_t(data.size()), big) + body + bytes_of(std::uint32_t(sum), big);
}

/// `rows` are of the ramp's width, each after its filter byte.
std::string png_of(const std::string& rows, int height, char bits, char colour_type) {
    std::string packed(rows.size() + 100, '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    const std::string format{bits, colour_type, 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR", bytes_of(ramp_size[0], big) + bytes_of(height, big) + format) +
           chunk("IDAT", packed.substr(0, size)) + chunk("IEND", "");
}

/// Slice `z` of the ramp, in grey or, with three channels, in colour.
template <typename T = std::uint8_t>
std::string png(int z, int channels = 1, int height = ramp_size[1]) {
    const int width = ramp_size[0];
    std::string rows;
    for (int y = 0; y < height; ++y)
        rows += '\0' + ramp<T>(big, (z * ramp_slice + y * width) * channels, width * channels);
    return png_of(rows, height, 8 * sizeof(T), char(channels - 1));
}

std::string grey_as_rgba(int z, char alpha) {
    std::string rows;
    for (int i = 0; i < ramp_slice; ++i) {
        rows.append(i % ramp_size[0] == 0 ? 1 : 0, '\0');
        rows += std::string(3, char(z * ramp_slice + i)) + alpha;
    }
    return png_of(rows, ramp_size[1], 8, 6);
}

} // namespace

TEST_CASE("numbered slices are stacked in order, among strays") {
    const Folder folder;
    check_refused(folder.path(), ErrorCode::bad_data, "no numbered");
    for (int z = 0; z < 3; ++z)
        folder.write(fmt::format("scan7_{}_v2.PNG", 9 + z), png<std::uint16_t>(z));
    for (const char* stray : {"notes.txt", "preview.png", "shot 1.png", "._scan7_9_v2.PNG"})
        folder.write(stray, "stray");
    check_ramp(folder.path());
    check_ramp(folder / "scan7_10_v2.PNG");
    check_damage(folder.path(), folder / "scan7_11_v2.PNG");

    folder.write("scan7_11_v2.PNG", png<std::uint16_t>(2, 1, 3));
    check_refused(folder.path(), ErrorCode::bad_data, "scan7_11_v2.PNG is 5 x 3");
    remove(folder / "scan7_11_v2.PNG");
    folder.write("scan7_12_v2.PNG", png<std::uint16_t>(2));
    check_refused(folder.path(), ErrorCode::ambiguous, "missing between scan7_10_v2.PNG and");
    check_ramp(folder.path(), {Affine::from_spacing({1, 1, 2})}, {.spacing = Double3{1, 1, 2}});
}

TEST_CASE("several series of slices, and colours, need a choice") {
    const Folder folder;
    for (int z = 0; z < 3; ++z) {
        folder.write(fmt::format("z{}_c0.png", z), png(z));
        folder.write(fmt::format("z{}_c1.png", z), png(z, 3));
    }
    check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::series`");
    check_ramp(folder.path(), {}, {.series = 0});
    check_refused(folder / "z1_c1.png", ErrorCode::ambiguous, "`ReadOptions::channel`");
    check_ramp(folder.path(), {.first = 2, .step = 3}, {.series = 1, .channel = 2});
}

TEST_CASE("grey slices saved as colour need no choice, unless they are transparent") {
    const Folder folder;
    for (int z = 0; z < 3; ++z)
        folder.write(fmt::format("{}.png", z), grey_as_rgba(z, '\xff'));
    check_ramp(folder.path());
    folder.write("2.png", grey_as_rgba(2, 7));
    check_refused(folder.path(), ErrorCode::ambiguous, "`ReadOptions::channel`");
    check_ramp(folder.path(), {}, {.channel = 0});
}

TEST_CASE("an 8-bit PNG among 16-bit ones is brought to their range") {
    const Folder folder;
    folder.write("0.png", png(0));
    folder.write("1.png", png<std::uint16_t>(1));
    const Volume volume = load_volume(folder.path());
    CHECK(volume.value({3, 0, 0}) == 3 * 257);
    CHECK(volume.value({3, 0, 1}) == ramp_slice + 3);
}

TEST_CASE("a PNG cannot inflate to more than its pixels") {
    const Folder folder;
    check_refused(folder.write("a.png", png_of(std::string(1 << 20, '\0'), 4, 8, 0)),
                  ErrorCode::bad_data, "more than its size states");
}

} // namespace isomarch::test
