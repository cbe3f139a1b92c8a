#pragma once

#include "engine/jobs/mesh_output.hpp"
#include "engine/jobs/samples.hpp"

// Warnings, each with what the user can do about it.

namespace isomarch::jobs {

/// About options that mean nothing for the job's kind of input.
std::vector<std::string> advice_on_options(const ExportJob& job);

/// About what the finishing steps and the format have made of a mesh, whatever its source.
std::vector<std::string> advice_on_finishing(const ExportJob& job, const Written& written);

/// The same, and what is amiss with the surface itself.
std::vector<std::string> advice_on_mesh(const ExportJob& job, const Samples& samples, double level,
                                        const Written& written);

} // namespace isomarch::jobs
