#pragma once

#include "engine/core/tiling.hpp"

#include <isomarch/finish.hpp>
#include <isomarch/measure.hpp>
#include <isomarch/mesh_file.hpp>

namespace isomarch::jobs {

/// One file to be written.
struct Target {
    std::filesystem::path path;
    WriteOptions options;
    /// Replaces the options' center with the middle of the mesh.
    bool center_on_mesh = false;
};

struct Written {
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    /// In world space, whatever the target's scale and center.
    Measurements measurements{};
    Double3 center{};
    bool streamed = false;
    /// Finishing found a surface and left nothing of it.
    bool all_dropped = false;
    bool stopped_short = false;
    WriteReport report{};
};

/// Extracts the surface into a sink, and may be asked to do so twice.
using Extraction = std::function<void(const TileSink&)>;

/// Finishes, measures and writes a mesh. One that needs no finishing streams to the file as soon as
/// it outgrows `most_bytes`.
Written write_mesh(const Extraction& extract, const FinishOptions& finishing, const Target& target,
                   std::uint64_t most_bytes);

/// The mesh's measurements in the file's own coordinates.
Measurements as_written(const Written& written, double scale);

Double3 middle_of(const Bounds& bounds);

} // namespace isomarch::jobs
