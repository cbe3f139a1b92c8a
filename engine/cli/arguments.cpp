#include "engine/cli/commands.hpp"
#include "engine/options/export_options.hpp"
#include "engine/options/input_options.hpp"
#include "engine/options/manual.hpp"

#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

constexpr const char* json_help = "Print the results as JSON";

constexpr const char* mesh_examples = R"(The bone of a CT disc, ready to print:
  isomarch mesh DICOM/ --level 300 --largest --smooth 10 --for print -o skull.3mf
An atlas as one model of named, coloured parts:
  isomarch mesh atlas.nii.gz --label all --combine --names atlas.txt --for gltf -o atlas.glb
A brain's surface, coloured by a second volume:
  isomarch mesh t1.nii.gz --level 40 --color-by zstat.nii.gz --colormap coolwarm -o brain.ply
A distance function, with sharp edges and few triangles:
  isomarch mesh part.glsl --bounds auto --resolution 512 --sharp --tolerance 0.001 -o part.stl
A broken model, made watertight:
  isomarch mesh broken.obj --resolution 400 -o mended.stl)";

CLI::App* add_mesh(CLI::App& program, MeshCommand& mesh) {
    CLI::App& command = *program.add_subcommand("mesh", "Extract a surface into a file");
    flags::add_export_options(command, mesh.job);
    command.get_option("--output")->required();
    command.footer(mesh_examples);
    flags::Options(command, "Options").flag("--json", mesh.json, json_help);
    return &command;
}

CLI::App* add_info(CLI::App& program, InfoCommand& info) {
    CLI::App& command = *program.add_subcommand("info", "Describe an input");
    flags::Options options(command, "Options");
    options.path("INPUT", info.job.input, flags::input_help)->required();
    options.flag("--json", info.json, json_help);
    flags::add_memory_limit(options, info.job.memory_limit);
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
    flags::add_gpu_choice(options, bench.gpu);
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
    if (program->count("--generate") > 0)
        return fmt::format("isomarch: {}\n", error.what());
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
    flags::add_generate(program);
    program.require_subcommand(1);
    program.failure_message(usage_error);
    flags::set_conventions(program);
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
