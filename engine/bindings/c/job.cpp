#include "engine/bindings/c/job.hpp"

#include "compute/base/large_vector.hpp"
#include "engine/bindings/c/convert.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/options/export_options.hpp"
#include "engine/options/export_report.hpp"
#include "engine/options/messages.hpp"

#include <chrono>

using namespace isomarch;
using namespace isomarch::c;

namespace {

VolumeSource source_from(const isomarch_stand_in& given) {
    const VolumeInfo info = from_c(given.info);
    if (!given.read)
        return source_of(view_of(info, given.samples));
    return {info, [info, given](const Region& box) {
                VolumeInfo own = info;
                own.grid = info.grid.crop(box);
                std::vector<std::byte> bytes;
                reserve_large(bytes, byte_count(own));
                bytes.resize(byte_count(own));
                if (const isomarch_region asked = to_c(box);
                    given.read(given.user, &asked, bytes.data()) != ISOMARCH_OK)
                    fail(ErrorCode::file_access, "{}: its samples could not be read", given.name);
                return Volume(std::move(own), std::move(bytes));
            }};
}

jobs::ExportJob job_from(const isomarch_job& given) {
    std::vector<std::string> arguments;
    for (const char* const argument : items(given.arguments, given.argument_count, "arguments"))
        arguments.emplace_back(&required(argument, "argument"));
    jobs::ExportJob job = flags::parse_export(std::move(arguments));
    for (const auto& stand_in : read_structs(given.stand_ins, given.stand_in_count, "stand_ins"))
        job.input_options.stand_ins[path_from(stand_in.name, "name")] = source_from(stand_in);
    return job;
}

void keep_meshes(const jobs::ExportJob& job, jobs::ExportReport& report,
                 isomarch_job_result& result) {
    for (jobs::ExportReport& each :
         job.reports_each() ? std::span(report.labels) : std::span(&report, 1)) {
        result.meshes.push_back(handle_of(std::move(each.mesh)));
        result.parts.push_back(each.part.value_or(MeshPart()));
    }
}

} // namespace

isomarch_job_result c::run_job(const isomarch_job* given, const RunJob& run) try {
    const auto start = std::chrono::steady_clock::now();
    const auto asked = read_struct(given, "job");
    const jobs::ExportJob job = job_from(asked);
    jobs::ExportReport report = run(job, from_c(asked.progress));
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    isomarch_job_result result{flags::as_text(flags::to_json(job, report, time.count()))};
    if (job.keeps_meshes)
        keep_meshes(job, report, result);
    return result;
} catch (const Error& error) {
    throw Error(error.code(), flags::message_of(error));
}

isomarch_status isomarch_job_run(const isomarch_job* job, isomarch_job_result** result) {
    return create(result, [&] {
        return run_job(job, [](const jobs::ExportJob& ours, const Progress& progress) {
            return jobs::run_export(ours, progress);
        });
    });
}

void isomarch_job_result_destroy(isomarch_job_result* result) {
    delete result;
}

isomarch_status isomarch_job_result_get_report(const isomarch_job_result* result,
                                               const char** json) {
    return guarded([&] { required(json, "json") = required(result, "result").json.c_str(); });
}

isomarch_status isomarch_job_result_count_meshes(const isomarch_job_result* result,
                                                 uint32_t* count) {
    return guarded([&] {
        required(count, "count") = std::uint32_t(required(result, "result").meshes.size());
    });
}

isomarch_status isomarch_job_result_get_mesh(const isomarch_job_result* result, uint32_t index,
                                             isomarch_mesh** mesh, isomarch_part* part) {
    return create(mesh, [&] {
        isomarch_mesh found = choice(index, required(result, "result").meshes, "index");
        if (part)
            write_struct(part, to_c(result->parts[index]), "part");
        return found;
    });
}
