#pragma once

#include <isomarch/renderer.hpp>

#include <span>
#include <string_view>

namespace isomarch::viewer {

/// One of the fields in data/, built into the program.
struct Example {
    const char* title;
    /// From the project's root.
    const char* path;
    std::string_view glsl;
    Coloring coloring;
    Float3 color;
};

/// The first is what the viewer opens on.
std::span<const Example> examples();

} // namespace isomarch::viewer
