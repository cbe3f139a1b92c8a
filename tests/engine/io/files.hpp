#pragma once

#include "tests/support/catch.hpp"

#include <isomarch/volume_file.hpp>

#include <algorithm>
#include <filesystem>
#include <string>

namespace isomarch::test {

using Path = std::filesystem::path;

/// An empty folder, with a space and an accent in its name, that lasts as long as this object.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    const Path& path() const { return path_; }
    Path operator/(std::string_view name) const { return path_ / name; }
    Path write(std::string_view name, std::string_view bytes) const;
    std::ptrdiff_t file_count() const;

private:
    Path path_;
};

std::string read_file(const Path& path);
std::string gzip(std::string_view bytes);

template <typename T>
std::string bytes_of(const T& value, ByteOrder order = ByteOrder::little) {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
    if (order == ByteOrder::big)
        std::ranges::reverse(bytes);
    return bytes;
}

/// The volume that the tests store in every format. Its samples count up from `first`.
inline constexpr Int3 ramp_size{5, 4, 3};
inline constexpr int ramp_slice = 5 * 4;
inline constexpr int ramp_count = 5 * 4 * 3;

template <typename T>
std::string ramp(ByteOrder order = ByteOrder::little, int first = 0, int count = ramp_count) {
    std::string bytes;
    for (int i = 0; i < count; ++i)
        bytes += bytes_of(T(first + i), order);
    return bytes;
}
std::string ramp_text();

struct Ramp {
    Affine to_world{};
    double first = 0;
    double step = 1;
};

/// Checks that `path` holds the ramp, both when read whole and when read box by box.
void check_ramp(const Path& path, const Ramp& expected = {}, const ReadOptions& options = {});

/// Checks that opening `path` gives one warning, which holds `words`, or none if they are empty.
void check_warning(const Path& path, std::string_view words, const ReadOptions& options = {});

/// Checks that loading fails with a message that holds `words` and the path.
void check_refused(const Path& path, ErrorCode code, std::string_view words,
                   const ReadOptions& options = {});

/// Loads `path` with `victim`, by default the same file, cut and then corrupted in many places. A
/// cut must give the same volume or an Error; corruption, which may hit a sample, any volume or
/// one.
void check_damage(const Path& path, const Path& victim = {});

/// The same for a model.
void check_model_damage(const Path& path);

} // namespace isomarch::test
