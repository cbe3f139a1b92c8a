#include "engine/io/files/text.hpp"
#include "tests/fuzz/harness.hpp"

#include <isomarch/volume_file.hpp>

#include <zlib.h>

#include <algorithm>

// An input is a byte of read options, then one or more files, each as "<file>NAME\nBYTES". The
// first is opened, or their folder if its name is empty. So names, pairs of header and data, and
// series of slices are fuzzed along with the formats.

namespace isomarch::fuzz {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view file_mark = "<file>";
constexpr std::string_view separators = "/\\";

ReadOptions options_from(unsigned bits) {
    const auto choice = [](unsigned two_bits) {
        return two_bits == 0 ? std::nullopt : std::optional(int(two_bits) - 1);
    };
    return {.series = choice(bits & 3),
            .frame = choice(bits >> 2 & 3),
            .channel = choice(bits >> 4 & 3),
            .spacing = bits >> 7 == 0 ? std::nullopt : std::optional(Double3{1, 2, 3})};
}

/// Whether a MetaImage or NRRD header might name a data file outside its folder.
bool reaches_out(std::string_view bytes) {
    const std::string text = io::lower_case(bytes);
    for (const std::string_view key : {"datafile", "data file"})
        for (std::size_t at = text.find(key); at != npos; at = text.find(key, at + 1)) {
            const std::string_view rest = std::string_view(text).substr(at);
            const std::string_view line = rest.substr(0, rest.find('\n'));
            if ((line.find("list") == npos ? line : rest).find_first_of(separators) != npos)
                return true;
        }
    return false;
}

/// Without this, no change to a PNG would get past its checksums.
void mend_png_checksums(std::string& png) {
    auto* const bytes = reinterpret_cast<Bytef*>(png.data());
    for (std::size_t at = 8; at + 12 <= png.size();) {
        std::size_t length = 0;
        for (int i = 0; i < 4; ++i)
            length = length << 8 | bytes[at + i];
        if (length > png.size() - at - 12)
            return;
        const uLong checksum = crc32_z(0, bytes + at + 4, length + 4);
        for (int i = 0; i < 4; ++i)
            bytes[at + 8 + length + i] = Bytef(checksum >> (24 - 8 * i));
        at += length + 12;
    }
}

/// The path to open; none if the files could lead out of the folder.
std::optional<std::filesystem::path> unpack(std::string_view input) {
    std::optional<std::filesystem::path> first;
    while (input.starts_with(file_mark)) {
        std::string_view file = input.substr(0, input.find(file_mark, 1));
        input.remove_prefix(file.size());
        file.remove_prefix(file_mark.size());
        const std::string_view name = io::take_line(file);
        if (name.starts_with('.') || name.find_first_of(separators) != npos || reaches_out(file))
            return std::nullopt;
        std::string bytes(file);
        if (name.ends_with(".png"))
            mend_png_checksums(bytes);
        const std::filesystem::path path = name.empty() ? folder() : write(name, bytes);
        first = first.value_or(path);
    }
    return first;
}

} // namespace

void try_input(std::string_view input) {
    const auto path = input.empty() ? std::nullopt : unpack(input.substr(1));
    if (!path)
        return;
    VolumeReader reader(*path, options_from(std::uint8_t(input[0])));

    // All of a small volume, and a corner of a large one.
    Region outer{{}, reader.info().grid.size};
    Region inner;
    for (int axis = 0; axis < 3; ++axis) {
        outer.size[axis] = std::min(outer.size[axis], 64);
        inner.origin[axis] = outer.size[axis] / 3;
        inner.size[axis] = (outer.size[axis] + 1) / 2;
    }
    const Volume volume = reader.read(outer);
    require(volume.grid().size == outer.size, "a volume has the size that was asked for");
    require(std::ranges::equal(reader.read(inner).bytes(), volume.crop(inner).bytes()),
            "a box has the same samples however it is read");
}

} // namespace isomarch::fuzz
