#pragma once

#include "engine/jobs/input/input.hpp"

#include <isomarch/histogram.hpp>

namespace isomarch::viewer {

struct Example;

/// An input in main memory, and how it was read.
struct Document {
    jobs::Input input{};
    jobs::InputOptions options{};
    /// Null unless it is built in.
    const Example* example = nullptr;
    /// That of a GLSL field comes from its Scene.
    Histogram histogram{};
    double automatic_level = 0;
    /// Those that it was picked from, if the user was asked.
    std::vector<SeriesInfo> series{};

    std::string title() const;
    /// Null unless it is the mask of one segment that its file names.
    const Segment* segment() const;
    bool is_glsl() const { return !input.volume; }
    bool is_model() const { return input.volume && !is_scan(); }
    /// Whether its samples come from its file, so that it has no resolution to choose.
    bool is_scan() const { return jobs::kind_of(input.path) == jobs::InputKind::volume; }
};

/// Needs no OpenGL, so any thread may call it.
Document load_document(const std::filesystem::path& path, const jobs::InputOptions& options,
                       const Progress& progress = {});

} // namespace isomarch::viewer
