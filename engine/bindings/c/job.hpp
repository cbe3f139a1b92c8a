#pragma once

#include "engine/bindings/c/handles.hpp"
#include "engine/jobs/export/export_job.hpp"

struct isomarch_job_result {
    std::string json;
    std::vector<isomarch_mesh> meshes{};
    std::vector<isomarch::MeshPart> parts{};
};

namespace isomarch::c {

using RunJob = std::function<jobs::ExportReport(const jobs::ExportJob&, const Progress&)>;

/// Reads the job and has it run. Errors name flags, since the caller has given those.
isomarch_job_result run_job(const isomarch_job* given, const RunJob& run);

} // namespace isomarch::c
