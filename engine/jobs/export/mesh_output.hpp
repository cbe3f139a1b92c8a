#pragma once

#include "engine/jobs/export/finishing.hpp"

#include <isomarch/mesh_file.hpp>

namespace isomarch::jobs {

/// One file to be written.
struct Target {
    std::filesystem::path path{};
    WriteOptions options{};
    /// Replaces the options' center with the middle of the mesh.
    bool center_on_mesh = false;
    /// If there is one, it is told of the stages that progress is not.
    StageClock* clock = nullptr;
    /// If there is one, it colours the finished mesh, or each piece.
    std::function<void(Mesh&)> paint{};
    /// As in ExportJob.
    double min_wall = 0;
    bool keeps_meshes = false;
};

/// The job's output, for an input of that description. Adds any warnings to `notes`.
Target target_of(const ExportJob& job, const VolumeInfo& input, InputNotes& notes);

/// Finishes, measures and writes a mesh for each of the target's parts, or one if it has none. One
/// that needs no finishing streams to the file as soon as it outgrows `most_bytes`, and one that
/// has a tolerance is then simplified tile by tile. The report tells of the meshes and the file,
/// and not of their source.
ExportReport write_meshes(std::vector<OutputMesh> meshes, const FinishOptions& finishing,
                          Target target, std::uint64_t most_bytes);

/// A report that has these under `labels`, and their sums.
ExportReport total_of(std::vector<ExportReport> reports);

} // namespace isomarch::jobs
