#pragma once

#include "engine/cli/bench/workloads.hpp"
#include "engine/jobs/export/export_job.hpp"

#include <variant>

// Each command prints its results to standard output, and throws if it fails.

namespace isomarch::cli {

struct MeshCommand {
    jobs::ExportJob job{};
    bool json = false;
};

struct InfoCommand {
    /// Its input, the options for that, and its memory limit.
    jobs::ExportJob job{};
    bool json = false;
};

struct CheckCommand {
    std::filesystem::path mesh{};
    bool json = false;
};

struct BenchCommand {
    /// If empty, the standard workloads and all other sections.
    std::filesystem::path input{};
    jobs::InputOptions options{};
    std::optional<double> level{};
    /// The workloads and sections to run, or all if empty.
    std::vector<std::string> only{};
    std::filesystem::path brain = bench::usual_brain_path;
    std::optional<int> runs{};
    bool on_cpu = false;
    jobs::GpuChoice gpu{};
    std::optional<int> threads{};
    bool json = false;
};

struct DevicesCommand {
    bool json = false;
};

void run(const MeshCommand& command);
void run(const InfoCommand& command);
/// Returns whether the mesh is sound.
bool run(const CheckCommand& command);
void run(const BenchCommand& command);
void run(const DevicesCommand& command);

/// Nothing is left to do: the help, the version or a usage error has been printed.
struct Exit {
    int status;
};

using Request =
    std::variant<Exit, MeshCommand, InfoCommand, CheckCommand, BenchCommand, DevicesCommand>;

Request parse_arguments(int count, char** arguments);

} // namespace isomarch::cli
