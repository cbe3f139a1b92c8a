#pragma once

#include "engine/app/input.hpp"

#include <isomarch/measure.hpp>
#include <isomarch/method.hpp>

namespace isomarch::app {

/// All that `isomarch mesh` is told.
struct ExportJob {
    std::filesystem::path input{};
    /// If not empty, this GLSL stands in for the file, as for the viewer's built-in fields.
    std::string glsl{};
    InputOptions input_options{};

    /// If empty, the input's default.
    std::optional<double> level{};
    std::optional<Side> inside{};
    bool cap = false;
    Method method = Method::scan;

    std::filesystem::path output{};
};

struct ExportReport {
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    Measurements measurements{};
    double level = 0;
    Int3 grid_size{};
    std::string units{};
    std::string device{};
    /// What the user should know about the result, and what to do about it.
    std::vector<std::string> warnings{};
};

/// Reads, meshes and writes. The output is whole or untouched.
ExportReport run_export(const ExportJob& job, const Context& context,
                        const Progress& progress = {});

/// The `isomarch mesh` command that does the job, quoted for a POSIX shell.
std::string command_line(const ExportJob& job);

} // namespace isomarch::app
