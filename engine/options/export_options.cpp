#include "engine/options/export_options.hpp"

#include "compute/base/fail.hpp"
#include "engine/options/input_options.hpp"
#include "engine/options/part_options.hpp"

#include <fmt/ranges.h>

namespace isomarch::flags {
namespace {

Region parse_crop(const std::string& word) {
    const auto [first, end] = parse_box<int>("--crop", word);
    if (std::ranges::min(first) < 0)
        throw CLI::ValidationError("--crop", "counts samples from 0, so it cannot be negative");
    return {first, {end[0] - first[0], end[1] - first[1], end[2] - first[2]}};
}

Drain parse_drain(const std::string& word) {
    const auto numbers = parse_list<double>("x,y,z,DIAMETER", word, 4);
    if (numbers[3] <= 0)
        throw CLI::ValidationError("its diameter must be above 0");
    return {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
}

void parse_label(const std::string& word, jobs::ExportJob& job) {
    job.all_labels = word == "all";
    if (!job.all_labels)
        job.input_options.label = parse_labels(word);
}

void add_steps(CLI::App& command, jobs::ExportJob& job) {
    Options before(command, "Steps on the samples, in their order");
    before.text("--crop", "x0,y0,z0,x1,y1,z1", "Keep the samples from one corner up to the other",
                [&job](const std::string& word) { job.input_options.crop = parse_crop(word); });
    before.text("--label", "LIST|nonzero|all",
                "Mesh labels as one, such as 1,2,10-15; all gives each a file, or a part",
                [&job](const std::string& word) { parse_label(word, job); });
    before.number("--blur", "SIGMA", job.input_options.blur, "Blur by a Gaussian, in samples", 0.0);

    Options after(command, "Steps on the mesh, in their order");
    FinishOptions& finish = job.finish;
    after.flag("--sharp", job.sharp, sharp_help);
    after.flag("--fill-cavities", finish.fill_cavities, "Drop cavities and all inside them");
    after.flag("--largest", finish.largest, "Keep only the part with the most area");
    after.number("--min-size", "LENGTH", finish.min_size,
                 "Drop parts shorter than this, in the input's units", 0.0);
    after.positive("--hollow", "THICKNESS", finish.hollow,
                   "Leave a wall this thick; implies --cap");
    after
        .each("--drain", "x,y,z,DIAMETER", "Bore into the cavity near this point; repeatable",
              [&finish](const std::string& word) { finish.drains.push_back(parse_drain(word)); })
        ->needs("--hollow");
    after.number("--smooth", "STEPS", finish.smooth, "Smooth without shrinking; try 10", 0);
    after.positive("--simplify", "FRACTION", finish.simplify,
                   "Keep this share of the triangles; try 0.25", 1);
    after.positive("--tolerance", "LENGTH", finish.tolerance,
                   "Simplify as far as the surface moves no more than this");
    after.positive("--min-wall", "LENGTH", job.min_wall, "Report how much is thinner than this");
    after.flag("--center", job.center, "Put the middle of the mesh at the origin");
    after.positive("--scale", "FACTOR", job.scale, "Multiply all coordinates: 0.001 for mm to m");
}

void add_frame(CLI::App& command, jobs::FrameChoice& frame) {
    Options options(command, "The output's coordinates");
    options.choice<Space>("--space", frame.space, {{"ras", Space::ras}, {"lps", Space::lps}},
                          "Convert to this frame of the patient");
    std::vector<std::pair<std::string, std::string>> units;
    for (const char* const unit : {"mm", "cm", "m", "um", "in"})
        units.emplace_back(unit, unit);
    options.choice("--units", frame.units, units, "Convert to mm, cm, m, um or in");
    options.choice<jobs::Up>("--up", frame.up, {{"y", jobs::Up::y}, {"z", jobs::Up::z}},
                             "Turn it so that this is up; scans and STL have z, the rest y");
    options.choice<jobs::Consumer>(
        "--for", frame.consumer, {{"gltf", jobs::Consumer::gltf}, {"print", jobs::Consumer::print}},
        "Metres with y up, or millimetres with z up and a cap");
}

void add_resources(CLI::App& command, jobs::ExportJob& job) {
    Options options(command, "Resources");
    options.choice(
        "--device", job.device, by_name(jobs::all_devices),
        "Where to mesh (default: the CPU, unless the input or another option needs a GPU)");
    add_gpu_choice(options, job.gpu);
    options.choice("--method", job.method, by_name(all_methods),
                   "How the GPU appends (default: scan)");
    command.callback([&job] {
        if (job.device == jobs::Device::cpu && job.method != Method::scan)
            throw CLI::ValidationError("--method", "only scan runs with --device cpu");
    });
    add_memory_limit(options, job.memory_limit);
}

} // namespace

void add_memory_limit(Options& options, std::uint64_t& limit) {
    options.memory("--memory-limit", limit,
                   fmt::format("Work in tiles beyond this (default: {})", limit >> 20));
}

void add_gpu_choice(Options& options, jobs::GpuChoice& choice) {
    options.choice<std::optional<Backend>>(
        "--backend", choice.backend,
        {{"auto", std::nullopt}, {"opengl", Backend::opengl}, {"vulkan", Backend::vulkan}},
        "The GPU's API (default: one that reaches hardware)");
    options.number<int>("--gpu", "N", choice.number, "One of those that `isomarch devices` lists",
                        0);
}

void add_export_options(CLI::App& command, jobs::ExportJob& job) {
    Options options(command, "Options");
    options.path("INPUT", job.input, input_help)->required();
    options.path("-o,--output", job.output,
                 fmt::format("The file to write: {}", fmt::join(mesh_extensions(), " ")));
    options.text("--level", "L|3sigma|95%", level_help,
                 [&job](const std::string& word) { job.level = parse_level("--level", word); });
    options.choice<Side>("--inside", job.inside, {{"above", Side::above}, {"below", Side::below}},
                         "Which values are inside (default: above, but below in distance fields)");
    options.flag("--cap", job.cap, cap_help);
    add_missing(command, job.input_options);
    add_steps(command, job);
    add_parts(command, job);
    add_colors(command, job.color);
    add_frame(command, job.frame);
    add_input_options(command, job.input_options);
    add_resources(command, job);
}

jobs::ExportJob parse_export(std::vector<std::string> arguments) try {
    jobs::ExportJob job;
    CLI::App command;
    set_conventions(command);
    command.set_help_flag();
    add_export_options(command, job);
    std::ranges::reverse(arguments); // CLI11 takes them from the end.
    command.parse(arguments);
    job.keeps_meshes = command.count("--output") == 0;
    return job;
} catch (const CLI::ParseError& error) {
    fail(ErrorCode::invalid_argument, "{}", error.what());
}

} // namespace isomarch::flags
