#pragma once

#include "engine/jobs/export/parts.hpp"

namespace isomarch::viewer {

/// The parts that a job would write. Those of levels have no label.
/// A job without parts gives its finished surface, and then any walls of that which are too thin.
std::vector<jobs::LabelPart> make_parts(const jobs::ExportJob& job, const Context& context,
                                        const Progress& progress);

/// Equal for jobs that make the same meshes, wherever and in whatever frame they would write them.
std::string recipe_of(jobs::ExportJob job);

} // namespace isomarch::viewer
