#pragma once

#include "engine/jobs/export/export_job.hpp"

// Warnings, each with the flag that the user can do something about it with.

namespace isomarch::flags {

/// What was assumed or mended in reading the input.
std::vector<std::string> advice_on_reading(const jobs::InputNotes& notes);

/// About options that mean nothing for the job's kind of input.
std::vector<std::string> advice_on_options(const jobs::ExportJob& job);

/// About what the finishing steps and the format have made of a mesh, whatever its source.
std::vector<std::string> advice_on_finishing(const jobs::ExportJob& job,
                                             const jobs::ExportReport& report);

/// All of the above, and what is amiss with the surface itself.
std::vector<std::string> advice_on_export(const jobs::ExportJob& job,
                                          const jobs::ExportReport& report);

/// For samples that contradict a field's Lipschitz bound.
std::string advice_on_slope(double seen, double bound);

} // namespace isomarch::flags
