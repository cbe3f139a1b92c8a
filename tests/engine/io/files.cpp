#include "tests/engine/io/files.hpp"

#include "tests/engine/io/seeds.hpp"

#include <isomarch/mesh_file.hpp>

#include <fmt/format.h>
#include <zlib.h>

#include <fstream>
#include <random>

namespace isomarch::test {
namespace {

void write_file(const Path& path, std::string_view bytes) {
    std::filesystem::remove(path); // Truncating makes some file systems wait for the disk.
    std::ofstream(path, std::ios::binary) << bytes;
}

void check_values(const Volume& volume, const Int3& origin, const Ramp& expected) {
    std::vector<double> found;
    std::vector<double> wanted;
    const auto [nx, ny, nz] = volume.grid().size;
    for (int i = 0; i < nx * ny * nz; ++i) {
        const Int3 at{i % nx, i / nx % ny, i / nx / ny};
        const int index = origin[0] + at[0] + (origin[1] + at[1]) * ramp_size[0] +
                          (origin[2] + at[2]) * ramp_slice;
        found.push_back(volume.value(at));
        wanted.push_back(expected.first + expected.step * index);
    }
    CHECK(found == wanted);
}

/// Calls `load` with each damaged form of `file`, and with whether that is only cut.
void with_damage(const Path& path, const Path& file, const std::function<void(bool)>& load) {
    const auto try_load = [&](std::string_view bytes, bool is_cut) {
        write_file(file, bytes);
        try {
            load(is_cut);
        } catch (const Error& error) {
            CHECK(std::string_view(error.what()).starts_with(path.string()));
        }
    };
    const std::string sound = read_file(file);
    std::mt19937 random(sound.size());
    for (std::size_t length = sound.size() - 1; length > 0;
         length -= 1 + random() % std::min<std::size_t>(length, 7)) {
        CAPTURE(file, length);
        try_load(sound.substr(0, length), true);
    }
    for (int round = 0; round < 200; ++round) {
        CAPTURE(file, round);
        std::string corrupt = sound;
        for (int hit = 0; hit <= round % 3; ++hit)
            corrupt[random() % corrupt.size()] =
                char(round % 2 == 0 ? random() : '0' + random() % 10);
        try_load(corrupt, false);
    }
    write_file(file, sound);
}

} // namespace

Folder::Folder()
    : path_(std::filesystem::temp_directory_path() /
            fmt::format("isomarch tést {:x}", std::random_device{}())) {
    REQUIRE(create_directory(path_));
}

Folder::~Folder() {
    std::error_code ignored;
    remove_all(path_, ignored);
}

Path Folder::write(std::string_view name, std::string_view bytes) const {
    write_file(path_ / name, bytes);
    return path_ / name;
}

std::ptrdiff_t Folder::file_count() const {
    return std::distance(std::filesystem::directory_iterator(path_), {});
}

std::string read_file(const Path& path) {
    std::string bytes(file_size(path), '\0');
    std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    return bytes;
}

std::string gzip(std::string_view bytes) {
    const Folder folder;
    gzFile file = gzopen((folder / "packed").string().c_str(), "wb");
    gzwrite(file, bytes.data(), unsigned(bytes.size()));
    gzclose(file);
    return read_file(folder / "packed");
}

std::string ramp_text() {
    std::string text;
    for (int i = 0; i < ramp_count; ++i)
        text += fmt::format("{}{}", i, i % 10 == 9 ? "\r\n" : " ");
    return text;
}

void check_ramp(const Path& path, const Ramp& expected, const ReadOptions& options) {
    CAPTURE(path);
    keep_as_seed(path, options);
    VolumeReader reader(path, options);
    ReadOptions frugal = options;
    frugal.max_kept_bytes = 0;
    VolumeReader keeping_nothing(path, frugal);
    const Grid grid = reader.info().grid;
    REQUIRE(grid.size == ramp_size);
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 4; ++column) {
            CAPTURE(row, column);
            CHECK(grid.to_world.rows[row][column] ==
                  Approx(expected.to_world.rows[row][column]).margin(1e-6));
        }
    for (const Region& box : {Region{{1, 1, 1}, {3, 2, 2}}, Region{{0, 0, 2}, {5, 4, 1}},
                              Region{{4, 3, 0}, {1, 1, 3}}, Region{{}, ramp_size}}) {
        const Volume part = reader.read(box);
        CHECK(part.grid() == grid.crop(box));
        check_values(part, box.origin, expected);
        CHECK(std::ranges::equal(keeping_nothing.read(box).bytes(), part.bytes()));
    }
}

void check_warning(const Path& path, std::string_view words, const ReadOptions& options) {
    keep_as_seed(path, options);
    const std::vector<std::string> warnings = VolumeReader(path, options).warnings();
    CAPTURE(warnings, words);
    REQUIRE(warnings.size() == (words.empty() ? 0 : 1));
    CHECK((words.empty() || warnings[0].find(words) != std::string::npos));
}

void check_refused(const Path& path, ErrorCode code, std::string_view words,
                   const ReadOptions& options) {
    for (const std::string& part : {std::string(words), path.string()})
        check_error([&] { load_volume(path, options); }, code, part);
}

void check_damage(const Path& path, const Path& victim) {
    const Volume whole = load_volume(path);
    with_damage(path, victim.empty() ? path : victim, [&](bool is_cut) {
        const Volume volume = load_volume(path);
        CHECK((!is_cut || volume.grid() == whole.grid()));
        CHECK((!is_cut || std::ranges::equal(volume.bytes(), whole.bytes())));
    });
}

void check_model_damage(const Path& path) {
    keep_as_seed(path, {});
    const Mesh whole = load_model(path);
    with_damage(path, path, [&](bool is_cut) {
        const Mesh model = load_model(path);
        CHECK((!is_cut ||
               (model.positions == whole.positions && model.triangles == whole.triangles)));
    });
}

} // namespace isomarch::test
