#include "engine/cli/commands.hpp"
#include "engine/cli/json.hpp"

namespace isomarch::cli {

void run(const MeshCommand& command) {
    const app::ExportReport report = app::run_export(command.job, Context::headless());
    print_json({{"vertices", report.vertices}, {"triangles", report.triangles}});
}

} // namespace isomarch::cli
