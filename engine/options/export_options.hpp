#pragma once

#include "engine/jobs/export/export_job.hpp"

// The options of `isomarch mesh`, which the bindings take too.

namespace CLI {
class App;
}

namespace isomarch::flags {

class Options;

void add_memory_limit(Options& options, std::uint64_t& limit);
void add_gpu_choice(Options& options, jobs::GpuChoice& choice);
void add_export_options(CLI::App& command, jobs::ExportJob& job);

/// The words after `isomarch mesh`, which need name no output. Throws if they are wrong.
jobs::ExportJob parse_export(std::vector<std::string> arguments);

} // namespace isomarch::flags
