#pragma once

#include "engine/jobs/export/export_job.hpp"

#include <string>

namespace isomarch::flags {

/// Windows' cmd.exe is not among them, since none of its quotes keeps `%NAME%` as text.
enum class CommandShell { posix, powershell };

#ifdef _WIN32
inline constexpr CommandShell usual_shell = CommandShell::powershell;
#else
inline constexpr CommandShell usual_shell = CommandShell::posix;
#endif

/// The `isomarch mesh` command that does the job, quoted for a shell.
std::string command_line(const jobs::ExportJob& job, CommandShell shell = usual_shell);

} // namespace isomarch::flags
