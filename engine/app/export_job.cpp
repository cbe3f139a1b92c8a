#include "engine/app/export_job.hpp"

#include "compute/base/fail.hpp"

#include <isomarch/histogram.hpp>
#include <isomarch/mesh_file.hpp>
#include <isomarch/surface.hpp>

namespace isomarch::app {

ExportReport run_export(const ExportJob& job, const Context& context, const Progress& progress) {
    const Input input = job.glsl.empty() ? load_input(job.input, job.input_options, progress)
                                         : Input{.path = job.input, .glsl = job.glsl};
    const double level = job.level ? *job.level : default_level(input);
    const OpenField open = open_field(context, input, job.input_options);
    Surface surface(context, {.method = job.method});
    surface.extract(open.field, {.level = level, .inside = job.inside, .cap = job.cap});
    const Mesh mesh = surface.read();
    save_mesh(mesh, job.output);
    return {mesh.positions.size(),  mesh.triangles.size(),   measure(mesh),     level,
            open.field.grid().size, open.field.info().units, context.renderer()};
}

} // namespace isomarch::app
