#pragma once

#include "engine/core/tiles/tiling.hpp"
#include "engine/jobs/export/export_job.hpp"

namespace isomarch::jobs {

inline constexpr std::uint64_t no_limit = ~std::uint64_t{0};

/// Simplifying to a tolerance takes about this many times the memory that extracting does.
inline constexpr int tolerance_room = 5;

/// Extracts the surface into a sink, and may be asked to do so twice.
using Extraction = std::function<void(const TileSink&)>;

/// The way to extract a mesh, or else one that is finished.
struct OutputMesh {
    Extraction extract{};
    Mesh mesh{};
    /// If there is one, it takes the extracted mesh before finishing does.
    std::function<Mesh(Mesh)> sharpen{};
};

/// Extracts and finishes a mesh, however large.
Mesh finished_mesh(OutputMesh output, const FinishOptions& finishing);

bool has_steps(const FinishOptions& options);

/// Extracts and finishes a mesh, and keeps it if it can be held. Otherwise it is measured, and its
/// pieces go to `overflow`.
void extract_and_finish(OutputMesh& output, const FinishOptions& finishing,
                        std::uint64_t most_bytes, const PieceSink& overflow, ExportReport& report);

} // namespace isomarch::jobs
