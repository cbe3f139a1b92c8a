#pragma once

#include "engine/jobs/export/export_job.hpp"

namespace isomarch::jobs {

/// Throws for all options that can be refused before the input is read.
void check_steps(const ExportJob& job);

/// Throws unless the job could write that file, without harm to what it reads.
void check_output(const ExportJob& job, const std::filesystem::path& output);

/// The file of one label: `part_3.stl`, or with a table of names `part_3_liver.stl`.
std::filesystem::path output_for(const ExportJob& job, LabelValue label, const InputNotes& notes);

} // namespace isomarch::jobs
