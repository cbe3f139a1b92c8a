#pragma once

#include <isomarch/field.hpp>
#include <isomarch/progress.hpp>
#include <isomarch/volume_file.hpp>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace isomarch::app {

/// How to turn an input into samples.
struct InputOptions {
    ReadOptions read{};

    /// For inputs without a grid of their own: samples along the longest side, and where.
    int resolution = 192;
    std::optional<Bounds> bounds{};

    /// For GLSL: the function to sample, and values for its uniforms.
    std::string entry{};
    std::map<std::string, std::vector<double>> uniforms{};
};

enum class InputKind { volume, glsl };

InputKind kind_of(const std::filesystem::path& path);

/// An input in main memory: samples, or else GLSL.
struct Input {
    std::filesystem::path path{};
    std::optional<Volume> volume{};
    std::string glsl{};
};

/// Needs no OpenGL, so any thread may call it.
Input load_input(const std::filesystem::path& path, const InputOptions& options,
                 const Progress& progress = {});

/// The shader of a GLSL input, with the options' uniforms set.
FieldShader compile_input(const Context& context, const Input& input, const InputOptions& options);
Grid sampling_grid(const FieldShader& shader, const InputOptions& options);

struct OpenField {
    Field field;
    std::optional<FieldShader> shader;
};

OpenField open_field(const Context& context, const Input& input, const InputOptions& options);

/// Zero for a distance field, and otherwise what the histogram suggests.
double default_level(const Input& input);

} // namespace isomarch::app
