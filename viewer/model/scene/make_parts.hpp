#pragma once

#include "engine/jobs/export/parts.hpp"

namespace isomarch::viewer {

/// The parts that a job would write. Those of levels are not finished, and have no label.
/// A job without parts gives its finished surface, and then any walls of that which are too thin.
std::vector<jobs::LabelPart> make_parts(const jobs::ExportJob& job, const Context& context,
                                        const Progress& progress);

} // namespace isomarch::viewer
