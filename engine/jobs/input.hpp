#pragma once

#include <isomarch/field.hpp>
#include <isomarch/labels.hpp>
#include <isomarch/tiles.hpp>
#include <isomarch/volume_file.hpp>

#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace isomarch::jobs {

/// How much of a volume `load_input` may keep. An export takes no notice.
struct SampleLimits {
    std::uint64_t bytes = std::numeric_limits<std::uint64_t>::max();
    int side = std::numeric_limits<int>::max();
};

/// How to turn an input into samples.
struct InputOptions {
    ReadOptions read{};

    /// For inputs without a grid of their own: samples along the longest side, and where.
    int resolution = 192;
    std::optional<Bounds> bounds{};

    /// For GLSL: the function to sample, and values for its uniforms.
    std::string entry{};
    std::map<std::string, std::vector<double>> uniforms{};

    /// For models: the level that the bounds make room for, and near which distances are exact. An
    /// export takes its own level.
    double offset = 0;

    /// Steps on the samples, in their order. For GLSL only an export takes them.
    std::optional<Region> crop{};
    /// Leaves a mask: 1 where the value is this, and 0 elsewhere.
    std::optional<LabelValue> label{};
    /// The Gaussian's sigma, in samples.
    double blur = 0;

    SampleLimits limits{};
};

/// A model is an OBJ file. It becomes a distance field, which is always meshed with a cap.
enum class InputKind { volume, glsl, model };

/// The endings of the inputs that are not volumes.
inline constexpr std::array<std::pair<std::string_view, InputKind>, 3> sampled_endings{
    {{".glsl", InputKind::glsl}, {".frag", InputKind::glsl}, {".obj", InputKind::model}}};

InputKind kind_of(const std::filesystem::path& path);

/// The last part of a file's or folder's path.
std::string file_name(const std::filesystem::path& path);

/// An input in main memory: samples, or else GLSL.
struct Input {
    std::filesystem::path path{};
    std::optional<Volume> volume{};
    std::string glsl{};

    /// Of a volume beyond the limits, only every `stride`-th sample along each axis is kept.
    Int3 stride{1, 1, 1};
    Int3 full_size{};
    bool is_mask = false;

    bool is_reduced() const { return stride != Int3{1, 1, 1}; }
};

/// Needs no OpenGL, so any thread may call it. An uncompressed volume beyond the limits is never in
/// memory as a whole.
Input load_input(const std::filesystem::path& path, const InputOptions& options,
                 const Progress& progress = {});

/// The samples of a volume or a model, before any of the steps.
VolumeSource open_source(const std::filesystem::path& path, const InputOptions& options,
                         const Progress& progress = {});

/// Adds the steps that follow the crop: the label, then the blur.
VolumeSource with_steps(VolumeSource source, const InputOptions& options,
                        const Progress& progress = {});

/// The shader of a GLSL input, with the options' uniforms set.
FieldShader compile_input(const Context& context, const Input& input, const InputOptions& options);
Grid sampling_grid(const FieldShader& shader, const InputOptions& options);

struct OpenField {
    Field field;
    std::optional<FieldShader> shader;
};

OpenField open_field(const Context& context, const Input& input, const InputOptions& options);

inline constexpr double mask_level = 0.5;

/// Zero for a distance field, `mask_level` for a mask, and otherwise what the histogram suggests.
double default_level(const Input& input);

} // namespace isomarch::jobs
