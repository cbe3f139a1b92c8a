#pragma once

#include "engine/jobs/devices.hpp"
#include "engine/jobs/export/frame.hpp"
#include "engine/jobs/export/stage_clock.hpp"
#include "engine/jobs/input/coloring.hpp"
#include "engine/jobs/input/input.hpp"
#include "engine/jobs/input/levels.hpp"

#include <isomarch/finish.hpp>
#include <isomarch/histogram.hpp>
#include <isomarch/measure.hpp>
#include <isomarch/method.hpp>

namespace isomarch::jobs {

/// All that `isomarch mesh` is told.
struct ExportJob {
    std::filesystem::path input{};
    /// If not empty, this GLSL stands in for the file, as for the viewer's built-in fields.
    std::string glsl{};
    InputOptions input_options{};

    /// If empty, the input's default.
    std::optional<Level> level{};
    /// In its place, a part for each of these.
    std::vector<Level> levels{};
    /// Two parts for each level: above it, and below its negative.
    bool is_signed = false;
    std::optional<Side> inside{};
    bool cap = false;
    Method method = Method::scan;

    std::filesystem::path output{};
    /// In place of an output: the report holds the meshes.
    bool keeps_meshes = false;

    /// Writes a file for each label but 0, with the label after the output's stem: `part_3.stl`.
    bool all_labels = false;
    /// Writes one file instead, with a part for each of all or of the input options' labels.
    bool combine = false;
    /// These replace the colour and the opacity of the parts with their labels. One with no opacity
    /// is left out.
    std::vector<MeshPart> looks{};
    ColorChoice color{};
    /// For GLSL and models: vertices on edges and corners.
    bool sharp = false;
    /// Its progress callback is not used.
    FinishOptions finish{};
    /// Above 0, the report tells how much of the surface is thinner.
    double min_wall = 0;
    double scale = 1;
    /// Puts the middle of the mesh at the origin; with a file for each label, that of the grid.
    bool center = false;
    FrameChoice frame{};

    Device device = Device::automatic;
    /// Any choice here keeps `automatic` from turning to the CPU.
    GpuChoice gpu{};
    /// In bytes. A mesh that is to be finished is held whole in any case.
    std::uint64_t memory_limit = TileOptions{}.memory_limit;

    InputKind kind() const { return glsl.empty() ? kind_of(input) : InputKind::glsl; }
    /// The share of the limit for a mesh, beyond which it streams to its file.
    std::uint64_t held_bytes() const { return memory_limit / 4; }
    bool has_cap() const {
        return cap || kind() == InputKind::model || frame.consumer == Consumer::print ||
               finish.hollow > 0;
    }
    bool has_level_parts() const { return !levels.empty() || is_signed; }
    bool combines_labels() const { return combine && !has_level_parts(); }
    bool has_parts() const { return combine || has_level_parts(); }
    /// Whether its report has one under `labels` for each file or part.
    bool reports_each() const { return all_labels || has_parts(); }
};

struct ExportReport {
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    /// Of the mesh as it was written, so after `scale`, `center` and `frame`, in `units`.
    Measurements measurements{};
    /// With a tolerance: as in FinishResult, and in those units.
    std::optional<double> deviation{};
    /// With `min_wall`: how much of the area is that of thinner walls.
    std::optional<double> thin_area{};
    double level = 0;
    Grid grid{};
    std::string units{};
    Space space = Space::unknown;
    std::string device{};
    /// Empty if the CPU did the meshing.
    std::optional<Backend> backend{};
    /// Why the CPU took over from the GPU, if it did.
    std::string gpu_failure{};
    std::vector<StageTime> stages{};
    /// A field's bound, and the slope beyond it that its samples have shown.
    std::optional<double> lipschitz{};
    std::optional<double> excess_slope{};

    /// Of the mesh before those.
    Bounds world_bounds{};
    /// Finishing found a surface and left nothing of it.
    bool all_dropped = false;
    /// As in FinishResult and WriteReport.
    bool stopped_short = false;
    bool stayed_solid = false;
    std::uint64_t merged_vertices = 0;
    /// The vertices that colouring had no value for, and the values at the colour map's ends.
    std::uint64_t uncolored = 0;
    std::optional<std::array<double, 2>> color_range{};
    /// Of the samples, and counted only where the level may lie beyond them.
    Histogram values{};
    InputNotes notes{};

    std::filesystem::path output{};
    /// The mesh was never in memory as a whole, so its components and genus are unknown.
    bool streamed = false;
    /// What was meshed, which need not have been asked for.
    std::optional<LabelSet> label{};
    /// Set if this is one of a file's parts.
    std::optional<MeshPart> part{};
    /// A report for each part, or with `all_labels` each file. The figures above are then their
    /// totals.
    std::vector<ExportReport> labels{};
    /// With `keeps_meshes`: the mesh as it would be written.
    Mesh mesh{};
};

/// Reads, meshes and writes. The output is whole or untouched, also if `progress` cancels. Makes a
/// headless context if it needs one, so any thread without a current context may call it.
ExportReport run_export(const ExportJob& job, const Progress& progress = {});

/// The same, with this context in place of a headless one.
ExportReport run_export(const ExportJob& job, const Context& context,
                        const Progress& progress = {});

} // namespace isomarch::jobs
