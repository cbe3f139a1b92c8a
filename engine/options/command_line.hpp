#pragma once

#include "engine/jobs/export_job.hpp"

#include <string>

namespace isomarch::flags {

/// The `isomarch mesh` command that does the job, quoted for a POSIX shell.
std::string command_line(const jobs::ExportJob& job);

} // namespace isomarch::flags
