#include "viewer/model/files.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/io/files/output_file.hpp"

#include <stb_image_write.h>

#include <utility>

namespace isomarch::viewer {

void save_bytes(std::string_view bytes, const Path& path) {
    io::OutputFile file(path);
    file.append(bytes);
    file.commit();
}

void save_png(const render::Image& image, const std::filesystem::path& path) {
    std::vector<std::uint8_t> rgb;
    rgb.reserve(3 * image.pixels.size());
    for (const render::Pixel& pixel : image.pixels)
        rgb.insert(rgb.end(), pixel.begin(), pixel.end() - 1);

    std::string png;
    const auto append = [](void* text, void* bytes, int count) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
    };
    if (stbi_write_png_to_func(append, &png, image.size.x, image.size.y, 3, rgb.data(), 0) == 0)
        fail(ErrorCode::too_large, "{}: there is not enough memory for it", utf8(path));
    save_bytes(png, path);
}

FileWatch::FileWatch(Path path) : path_(std::move(path)) {
    has_changed();
}

bool FileWatch::has_changed() {
    // Editors that save by renaming leave no file for a moment, which is no change yet.
    std::error_code error;
    const auto time = std::filesystem::last_write_time(path_, error);
    const std::uintmax_t size = error ? 0 : std::filesystem::file_size(path_, error);
    const Version version{time, size};
    return !error && std::exchange(version_, version) != version;
}

} // namespace isomarch::viewer
