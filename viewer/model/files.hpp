#pragma once

#include "engine/render/offscreen.hpp"

#include <filesystem>

namespace isomarch::viewer {

using Path = std::filesystem::path;

/// These write a file whole or not at all. The PNG is opaque.
void save_bytes(std::string_view bytes, const Path& path);
void save_png(const render::Image& image, const Path& path);

class FileWatch {
public:
    explicit FileWatch(Path path);

    /// Whether the file has been saved since the last call.
    bool has_changed();

private:
    using Version = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    Path path_;
    Version version_;
};

} // namespace isomarch::viewer
