#pragma once

#include "engine/core/tiling.hpp"
#include "engine/jobs/export_job.hpp"

#include <isomarch/mesh_file.hpp>

namespace isomarch::jobs {

/// One file to be written.
struct Target {
    std::filesystem::path path;
    WriteOptions options;
    /// Replaces the options' center with the middle of the mesh.
    bool center_on_mesh = false;
    /// If there is one, it is told of the stages that progress is not.
    StageClock* clock = nullptr;
};

/// Extracts the surface into a sink, and may be asked to do so twice.
using Extraction = std::function<void(const TileSink&)>;

/// Finishes, measures and writes a mesh. One that needs no finishing streams to the file as soon as
/// it outgrows `most_bytes`. The report tells of the mesh and the file, and not of their source.
ExportReport write_mesh(const Extraction& extract, const FinishOptions& finishing,
                        const Target& target, std::uint64_t most_bytes);

Double3 middle_of(const Bounds& bounds);

} // namespace isomarch::jobs
