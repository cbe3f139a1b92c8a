#pragma once

#include "engine/jobs/export/export_job.hpp"

// An export that many processes share. Each meshes blocks of the samples into files, the pieces,
// and one joins those. All are given the same job, with a level or a label, and with no step but a
// tolerance.

namespace isomarch::jobs {

/// Meshes the cells between the block's samples, and reads only those and one more all around. It
/// keeps to this thread, since other workers have the other cores. The piece is whole or absent.
void write_piece(const ExportJob& job, const Region& block, const std::filesystem::path& piece);

/// Returns the path of the piece of that number, as soon as it is there.
using FindPiece = std::function<std::filesystem::path(std::size_t number)>;

/// Welds the pieces of blocks that cover the input and share their faces into the job's output.
/// It reads no sample and holds one tile's mesh at a time.
ExportReport join_pieces(const ExportJob& job, std::size_t count, const FindPiece& find,
                         const Progress& progress);

} // namespace isomarch::jobs
