#include "engine/cli/commands.hpp"
#include "engine/options/input_options.hpp"
#include "engine/options/part_options.hpp"

#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

Region parse_crop(const std::string& word) {
    const auto [first, end] = flags::parse_box<int>("--crop", word);
    if (std::ranges::min(first) < 0)
        throw CLI::ValidationError("--crop", "counts samples from 0, so it cannot be negative");
    return {first, {end[0] - first[0], end[1] - first[1], end[2] - first[2]}};
}

Drain parse_drain(const std::string& word) {
    const auto numbers = flags::parse_list<double>("x,y,z,DIAMETER", word, 4);
    if (numbers[3] <= 0)
        throw CLI::ValidationError("its diameter must be above 0");
    return {{numbers[0], numbers[1], numbers[2]}, numbers[3]};
}

void parse_label(const std::string& word, jobs::ExportJob& job) {
    job.all_labels = word == "all";
    if (!job.all_labels)
        job.input_options.label = flags::parse_labels(word);
}

void add_steps(CLI::App& command, jobs::ExportJob& job) {
    flags::Options before(command, "Steps on the samples, in their order");
    before.text("--crop", "x0,y0,z0,x1,y1,z1", "Keep the samples from one corner up to the other",
                [&job](const std::string& word) { job.input_options.crop = parse_crop(word); });
    before.text("--label", "LIST|nonzero|all",
                "Mesh labels as one, such as 1,2,10-15; all gives each a file, or a part",
                [&job](const std::string& word) { parse_label(word, job); });
    before.number("--blur", "SIGMA", job.input_options.blur, "Blur by a Gaussian, in samples", 0.0);

    flags::Options after(command, "Steps on the mesh, in their order");
    FinishOptions& finish = job.finish;
    after.flag("--sharp", job.sharp, flags::sharp_help);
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
    flags::Options options(command, "The output's coordinates");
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

void add_memory_limit(flags::Options& options, std::uint64_t& limit) {
    options.memory("--memory-limit", limit,
                   fmt::format("Work in tiles beyond this (default: {})", limit >> 20));
}

void add_gpu_choice(flags::Options& options, jobs::GpuChoice& choice) {
    options.choice<std::optional<Backend>>(
        "--backend", choice.backend,
        {{"auto", std::nullopt}, {"opengl", Backend::opengl}, {"vulkan", Backend::vulkan}},
        "The GPU's API (default: one that reaches hardware)");
    options.number<int>("--gpu", "N", choice.number, "One of those that `isomarch devices` lists",
                        0);
}

void add_resources(CLI::App& command, jobs::ExportJob& job) {
    flags::Options options(command, "Resources");
    options.choice(
        "--device", job.device, flags::by_name(jobs::all_devices),
        "Where to mesh (default: the CPU, unless the input or another option needs a GPU)");
    add_gpu_choice(options, job.gpu);
    options.choice("--method", job.method, flags::by_name(all_methods),
                   "How the GPU appends (default: scan)");
    command.callback([&job] {
        if (job.device == jobs::Device::cpu && job.method != Method::scan)
            throw CLI::ValidationError("--method", "only scan runs with --device cpu");
    });
    add_memory_limit(options, job.memory_limit);
}

constexpr const char* json_help = "Print the results as JSON";

CLI::App* add_mesh(CLI::App& program, MeshCommand& mesh) {
    CLI::App& command = *program.add_subcommand("mesh", "Extract a surface into a file");
    jobs::ExportJob& job = mesh.job;
    flags::Options options(command, "Options");
    options.path("INPUT", job.input, flags::input_help)->required();
    options
        .path("-o,--output", job.output,
              fmt::format("The file to write: {}", fmt::join(mesh_extensions(), " ")))
        ->required();
    options.text("--level", "L|3sigma|95%", flags::level_help, [&job](const std::string& word) {
        job.level = flags::parse_level("--level", word);
    });
    options.choice<Side>("--inside", job.inside, {{"above", Side::above}, {"below", Side::below}},
                         "Which values are inside (default: above, but below in distance fields)");
    options.flag("--cap", job.cap, flags::cap_help);
    options.flag("--json", mesh.json, json_help);
    flags::add_missing(command, job.input_options);
    add_steps(command, job);
    flags::add_parts(command, job);
    flags::add_colors(command, job.color);
    add_frame(command, job.frame);
    flags::add_input_options(command, job.input_options);
    add_resources(command, job);
    return &command;
}

CLI::App* add_info(CLI::App& program, InfoCommand& info) {
    CLI::App& command = *program.add_subcommand("info", "Describe an input");
    flags::Options options(command, "Options");
    options.path("INPUT", info.job.input, flags::input_help)->required();
    options.flag("--json", info.json, json_help);
    add_memory_limit(options, info.job.memory_limit);
    flags::add_input_options(command, info.job.input_options);
    return &command;
}

CLI::App* add_check(CLI::App& program, CheckCommand& check) {
    CLI::App& command = *program.add_subcommand("check", "Look for defects in a mesh");
    flags::Options options(command, "Options");
    options.path("MESH", check.mesh, fmt::to_string(fmt::join(model_extensions(), " ")))
        ->required();
    options.flag("--json", check.json, json_help);
    return &command;
}

CLI::App* add_devices(CLI::App& program, DevicesCommand& devices) {
    CLI::App& command = *program.add_subcommand("devices", "List the GPUs and their back ends");
    flags::Options(command, "Options").flag("--json", devices.json, json_help);
    return &command;
}

void add_bench(CLI::App& program, BenchCommand& bench) {
    CLI::App& command =
        *program.add_subcommand("bench", "Time the methods on this GPU, or the CPU mesher");
    flags::Options options(command, "Options");
    options.path("INPUT", bench.input, "What to time in place of the standard workloads");
    options.number<double>("--level", "L", bench.level, flags::level_help);
    options.text("--only", "NAME,...", "Run only these workloads and sections",
                 [&bench](const std::string& word) {
                     for (const std::string_view name : io::split(word, ", "))
                         bench.only.emplace_back(name);
                 });
    options.number("--runs", "N", bench.runs, "Timed runs of each method", 1);
    options.choice<bool>("--device", bench.on_cpu, {{"gpu", false}, {"cpu", true}},
                         "What to time (default: gpu)");
    add_gpu_choice(options, bench.gpu);
    options.number("--threads", "N", bench.threads, "For --device cpu (default: all cores)", 1);
    command.callback([&bench] {
        if (bench.threads && !bench.on_cpu)
            throw CLI::ValidationError("--threads", "needs --device cpu");
    });
    command.get_option("--only")->excludes("INPUT");
    command.get_option("--level")->needs("INPUT");
    options.path("--brain", bench.brain, "Where ch2better.nii.gz of mricron-data is");
    options.flag("--json", bench.json, json_help);
    flags::add_input_options(command, bench.options);
}

std::string usage_error(const CLI::App* program, const CLI::Error& error) {
    const std::vector<CLI::App*> chosen = program->get_subcommands();
    if (chosen.empty())
        return "isomarch: start with a subcommand, as in: isomarch mesh INPUT -o OUTPUT.stl\n\n" +
               program->help();
    return fmt::format("isomarch: {}\n`isomarch {} --help` lists the options.\n", error.what(),
                       chosen.front()->get_name());
}

} // namespace

Request parse_arguments(int count, char** arguments) {
    CLI::App program("Turns volumes and distance fields into triangle meshes.", "isomarch");
    program.set_version_flag("--version", "isomarch " ISOMARCH_VERSION);
    program.require_subcommand(1);
    program.failure_message(usage_error);
    program.get_formatter()->column_width(34);
    MeshCommand mesh;
    InfoCommand info;
    CheckCommand check;
    BenchCommand bench;
    DevicesCommand devices;
    const CLI::App* const mesh_parser = add_mesh(program, mesh);
    const CLI::App* const info_parser = add_info(program, info);
    const CLI::App* const check_parser = add_check(program, check);
    add_bench(program, bench);
    const CLI::App* const devices_parser = add_devices(program, devices);
    try {
        program.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return Exit{program.exit(error) == 0 ? 0 : flags::usage_status};
    }
    if (mesh_parser->parsed())
        return mesh;
    if (info_parser->parsed())
        return info;
    if (check_parser->parsed())
        return check;
    if (devices_parser->parsed())
        return devices;
    return bench;
}

} // namespace isomarch::cli
