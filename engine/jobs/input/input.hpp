#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/field.hpp>
#include <isomarch/histogram.hpp>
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

    /// For GLSL without `bounds`: a box is found around the surface at `offset`.
    bool finds_bounds = false;

    /// For GLSL: the function to sample, its bound, and values for its uniforms.
    std::string entry{};
    std::optional<double> lipschitz{};
    std::map<std::string, std::vector<double>> uniforms{};

    /// For models: the level that the bounds make room for, and near which distances are exact. An
    /// export takes its own level.
    double offset = 0;

    /// Steps on the samples, in their order. For GLSL only an export takes them.
    /// A volume of the same size. Where it is 0 the samples are missing, and skipped.
    std::filesystem::path mask{};
    std::optional<Region> crop{};
    /// Leaves a mask: 1 where the value is one of these, and 0 elsewhere.
    std::optional<LabelSet> label{};
    /// The Gaussian's sigma, in samples.
    double blur = 0;

    /// A level has been given, so a file that holds labels does not become a mask by itself.
    bool keeps_values = false;
    Missing missing = Missing::outside;
    SampleLimits limits{};
    /// A table of the labels' names and colours, which come before the file's own.
    std::filesystem::path names{};

    /// Volumes that stand in for the files of these names, as the input, the mask or the colours.
    std::map<std::filesystem::path, VolumeSource> stand_ins{};

    /// What an extraction is to make of NaN.
    Missing gaps() const { return mask.empty() ? missing : Missing::skip; }
};

/// What reading has found beside the samples.
struct InputNotes {
    std::vector<Segment> segments{};
    std::vector<std::string> warnings{};

    /// Null unless the file names that label.
    const Segment* segment(std::optional<LabelValue> label) const;
};

/// A model becomes a distance field, which is always meshed with a cap.
enum class InputKind { volume, glsl, model };

inline constexpr std::array<std::string_view, 2> glsl_endings{".glsl", ".frag"};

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
    /// Set if the volume is the mask of these labels.
    std::optional<LabelSet> label{};
    InputNotes notes{};

    bool is_reduced() const { return stride != Int3{1, 1, 1}; }
};

/// Needs no GPU, so any thread may call it. An uncompressed volume beyond the limits is never in
/// memory as a whole.
Input load_input(const std::filesystem::path& path, const InputOptions& options,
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

/// The default level of a mask or a distance field. Other samples take `suggest_level`.
std::optional<double> fixed_level(InputKind kind, bool is_mask);

/// `values` are those of the input's volume, if it has one.
double default_level(const Input& input, const Histogram& values);

} // namespace isomarch::jobs
