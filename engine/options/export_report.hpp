#pragma once

#include "engine/jobs/export/export_job.hpp"
#include "engine/options/json.hpp"

namespace isomarch::flags {

/// Null unless the report is of one label that the notes name.
const Segment* segment_of(const jobs::ExportReport& report, const jobs::InputNotes& notes);

/// What `isomarch mesh --json` prints.
Json to_json(const jobs::ExportJob& job, const jobs::ExportReport& report, double seconds);

} // namespace isomarch::flags
