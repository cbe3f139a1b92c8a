#pragma once

#include "tests/engine/jobs/inputs.hpp"
#include "tests/support/gpu.hpp"
#include "viewer/model/workspace/workspace.hpp"

#include <isomarch/mesh_file.hpp>

#include <chrono>
#include <thread>

namespace isomarch::test {

inline constexpr std::string_view ball_glsl =
    "uniform float radius = 0.5;\nfloat map(vec3 p) { return length(p) - radius; }\n";

/// A workspace and a folder, with the frames that a window would run.
struct Desk {
    /// Runs frames until `is_done`, and fails if that takes minutes.
    void run_until(const std::function<bool()>& is_done) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
        do {
            if (std::chrono::steady_clock::now() > deadline)
                FAIL("the workspace does not settle");
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            workspace.poll();
            workspace.update(0.1, false);
        } while (!is_done());
    }

    void settle() {
        run_until([this] { return workspace.is_settled(); });
    }

    void open(const Path& path, const jobs::InputOptions& options = {.resolution = 32}) {
        workspace.open({path, options});
        settle();
    }

    Mesh exported() {
        workspace.export_settings.output = folder / "exported.obj";
        workspace.start_export();
        settle();
        CHECK(message().starts_with("Saved"));
        return load_model(workspace.export_settings.output);
    }

    viewer::Scene& scene() { return present(workspace.scene); }
    const Surface& surface() { return present(workspace.surface).surface(); }
    double shown_width() { return width_of(surface().read()); }
    std::string message() const {
        return workspace.notices.current().value_or(viewer::Notice{}).text;
    }
    bool says(std::string_view words) const { return message().find(words) != std::string::npos; }

    static double width_of(const Mesh& mesh) {
        const Bounds bounds = measure(mesh).bounds;
        return bounds.upper[0] - bounds.lower[0];
    }

    template <typename T>
    static T& present(std::optional<T>& value) {
        if (!value)
            throw std::logic_error("something that should exist does not");
        return *value;
    }

    Folder folder;
    viewer::Workspace workspace{gpu(), [](const auto& work) { work(Context::headless()); }};
};

/// The pixels of one of our RGBA8 textures, with the bottom row first.
inline render::Image pixels_of(GLuint texture, glm::ivec2 size) {
    render::Image image{size, std::vector<render::Pixel>(std::size_t(size.x) * size.y)};
    host_gl().GetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                              GLsizei(4 * image.pixels.size()), image.pixels.data());
    return image;
}

} // namespace isomarch::test
