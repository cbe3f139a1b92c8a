// What Python needs of the job code beyond the C library.
#include "engine/bindings/c/convert.hpp"
#include "engine/bindings/c/job.hpp"
#include "engine/jobs/export/pieces.hpp"
#include "engine/options/advice.hpp"

#include <tbb/global_control.h>

namespace isomarch::python {

/// Returns the path, or null to cancel.
using FindPiece = const char* (*)(std::size_t number);

extern "C" {

isomarch_status isomarch_python_write_piece(const isomarch_job* job, const isomarch_region* block,
                                            const char* piece) {
    return c::guarded([&] {
        c::run_job(job, [&](const jobs::ExportJob& ours, const Progress&) {
            jobs::write_piece(ours, c::from_c(*block), piece);
            return jobs::ExportReport();
        });
    });
}

isomarch_status isomarch_python_join_pieces(const isomarch_job* job, std::size_t count,
                                            FindPiece find, isomarch_job_result** result) {
    const auto find_or_cancel = [find](std::size_t number) {
        const char* const path = find(number);
        if (path == nullptr)
            fail(ErrorCode::cancelled, "cancelled while meshing");
        return std::filesystem::path(path);
    };
    return c::create(result, [&] {
        return c::run_job(job, [&](const jobs::ExportJob& ours, const Progress& progress) {
            return jobs::join_pieces(ours, count, find_or_cancel, progress);
        });
    });
}

/// The warnings that the command gives for a file of a mesh in those units and that frame.
isomarch_status isomarch_python_advise_on_file(const char* path,
                                               const isomarch_write_options* options,
                                               std::uint64_t merged_vertices,
                                               void (*warn)(const char*)) {
    return c::guarded([&] {
        const VolumeInfo mesh{.units = c::text_of(options->units),
                              .space = c::space_from(options->space)};
        WriteOptions unused;
        for (const auto& advice :
             {flags::advice_on_reading(
                  {{}, jobs::apply_frame({}, mesh, jobs::Up::z, path, unused)}),
              flags::advice_on_finishing({}, {.merged_vertices = merged_vertices})})
            for (const std::string& warning : advice)
                warn(warning.c_str());
    });
}

/// Before a fork, so that the child starts threads of its own. Returns 0 if another thread has used
/// them and is still there. They then stay, and the child works on one core.
int isomarch_python_stop_threads() {
    tbb::task_scheduler_handle scheduler(tbb::attach{});
    return int(tbb::finalize(scheduler, std::nothrow));
}
}

} // namespace isomarch::python
