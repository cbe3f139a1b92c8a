#include "compute/base/system/platform.hpp"
#include "engine/jobs/export/export_job.hpp"
#include "engine/options/advice.hpp"
#include "tests/engine/jobs/inputs.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

namespace isomarch::test {
namespace {

/// A context that passes for hardware, and whose functions a test may replace.
class FlakyGpu {
public:
    gl::Api& table() const { return const_cast<gl::Api&>(gl::device_of(context).api()); }

private:
    using Loader = Context::Function (*)(const char*);

    static Context::Function load(const char* name) {
        static const auto real = reinterpret_cast<Loader>(
            platform::driver_function(platform::Driver::opengl, "eglGetProcAddress"));
        const PFNGLGETSTRINGPROC get_string = [](GLenum which) {
            return which == GL_RENDERER
                       ? reinterpret_cast<const GLubyte*>("Flaky GPU")
                       : reinterpret_cast<PFNGLGETSTRINGPROC>(real("glGetString"))(which);
        };
        return name == std::string_view("glGetString")
                   ? reinterpret_cast<Context::Function>(get_string)
                   : real(name);
    }

    Context owner_ = Context::headless();

public:
    const Context context = Context::attach(load);
};

} // namespace

TEST_CASE("The CPU finishes a job that the GPU fails, unless the GPU was asked for") {
    const Folder folder;
    jobs::ExportJob job{.input = save_raw(folder, ball(64, 28)),
                        .level = 0,
                        .inside = Side::below,
                        .output = folder / "ball.stl",
                        .device = jobs::Device::cpu,
                        .memory_limit = 2 << 20};
    jobs::run_export(job);
    const std::string expected = read_file(job.output);

    const FlakyGpu flaky;
    job.device = jobs::Device::automatic;
    const jobs::ExportReport sound = jobs::run_export(job, flaky.context);
    REQUIRE(sound.device == "Flaky GPU");
    REQUIRE(sound.streamed);
    CHECK(flags::advice_on_export(job, sound).empty());

    const bool is_lost = GENERATE(true, false);
    const Progress fail_part_way = [&](std::string_view stage, double fraction) {
        if (stage == "meshing" && fraction > 0.6 && is_lost)
            flaky.table().GetGraphicsResetStatus = [] { return GLenum{GL_UNKNOWN_CONTEXT_RESET}; };
        if (stage == "meshing" && fraction > 0.6 && !is_lost)
            flaky.table().TextureStorage3D = [](auto...) {};
        return true;
    };
    const char* const cause = is_lost ? "was lost" : "has no memory";
    const jobs::ExportReport report = jobs::run_export(job, flaky.context, fail_part_way);
    CHECK(report.device == "cpu");
    CHECK(report.triangles == sound.triangles);
    CHECK((read_file(job.output) == expected));
    CHECK(folder.file_count() == 2);
    CHECK(flags::advice_on_export(job, report).at(0).find(cause) != std::string::npos);

    job.device = jobs::Device::gpu;
    check_error([&] { jobs::run_export(job, flaky.context); },
                is_lost ? ErrorCode::device_lost : ErrorCode::too_large, cause);
}

} // namespace isomarch::test
