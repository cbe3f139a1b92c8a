#pragma once

#include "compute/base/system/utf8.hpp"
#include "tests/support/catch.hpp"

#include <isomarch/isomarch.h>

#include <array>
#include <cmath>
#include <filesystem>
#include <numbers>
#include <random>
#include <string>
#include <vector>

/// Requires that a call succeeds, and shows its message if not.
#define OK(...) REQUIRE(isomarch::test::message_unless_ok(__VA_ARGS__) == "")

namespace isomarch::test {

inline std::string message_unless_ok(isomarch_status status) {
    return status == ISOMARCH_OK ? "" : std::to_string(status) + ": " + isomarch_last_message();
}

inline void check_refusal(isomarch_status status, isomarch_status expected, std::string_view word) {
    INFO(isomarch_last_message());
    CHECK(status == expected);
    CHECK(std::string_view(isomarch_last_message()).find(word) != std::string_view::npos);
}

template <typename Struct>
Struct sized(Struct members = {}) {
    members.struct_size = sizeof members;
    return members;
}

/// The address of a temporary, for the length of one call.
template <typename Struct>
const Struct* given(Struct&& members) {
    members.struct_size = sizeof members;
    return &members;
}

template <typename T, void (*destroy)(T*)>
struct Owned {
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { destroy(handle); }

    operator T*() const { return handle; }
    T** place() {
        destroy(std::exchange(handle, nullptr));
        return &handle;
    }

    T* handle = nullptr;
};

using OwnedVolume = Owned<isomarch_volume, isomarch_volume_destroy>;
using OwnedMesh = Owned<isomarch_mesh, isomarch_mesh_destroy>;
using OwnedContext = Owned<isomarch_context, isomarch_context_destroy>;
using OwnedField = Owned<isomarch_field, isomarch_field_destroy>;
using OwnedSurface = Owned<isomarch_surface, isomarch_surface_destroy>;
using OwnedShader = Owned<isomarch_shader, isomarch_shader_destroy>;
using OwnedPendingMesh = Owned<isomarch_pending_mesh, isomarch_pending_mesh_destroy>;

inline isomarch_measurements measured(const isomarch_mesh* mesh) {
    auto measurements = sized<isomarch_measurements>();
    OK(isomarch_mesh_measure(mesh, &measurements));
    return measurements;
}

inline isomarch_mesh_arrays arrays_of(const isomarch_mesh* mesh) {
    auto arrays = sized<isomarch_mesh_arrays>();
    OK(isomarch_mesh_get_arrays(mesh, &arrays));
    return arrays;
}

inline bool is_about_a_ball(const isomarch_mesh* mesh, double radius) {
    const isomarch_measurements found = measured(mesh);
    const double expected = 4 * std::numbers::pi * radius * radius * radius / 3;
    UNSCOPED_INFO("the volume is " << found.volume << ", and not " << expected);
    return found.closed != 0 && std::abs(found.volume / expected - 1) < 0.04;
}

/// Above 0 within 6 steps of the sample (8, 9, 10).
struct Ball {
    Ball() {
        for (int z = 0; z < 21; ++z)
            for (int y = 0; y < 19; ++y)
                for (int x = 0; x < 17; ++x)
                    samples.push_back(float(6 - std::hypot(x - 8, y - 9, z - 10)));
    }

    isomarch_volume_info info =
        sized<isomarch_volume_info>({.size = {17, 19, 21}, .type = ISOMARCH_SAMPLE_FLOAT32});
    std::vector<float> samples;
};

class Folder {
public:
    Folder() { REQUIRE(std::filesystem::create_directory(path_)); }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path_); }

    std::string operator/(const std::string& name) const { return utf8(path_) + "/" + name; }

private:
    /// No code page of Windows has all these letters.
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() /
        path_from_utf8("isomarch é я 頭 " + std::to_string(std::random_device()()));
};

/// Of the back end that the tests are to run on.
struct Gpu {
    Gpu() {
        OK(isomarch_context_create(given(isomarch_context_options{.backend = backend}),
                                   context.place()));
    }

    static bool wants_vulkan() {
        const char* const chosen = std::getenv("ISOMARCH_TEST_BACKEND");
        return chosen != nullptr && std::string_view(chosen) == "vulkan";
    }

    isomarch_backend backend = wants_vulkan() ? ISOMARCH_BACKEND_VULKAN : ISOMARCH_BACKEND_OPENGL;
    OwnedContext context;
};

} // namespace isomarch::test
