#include "engine/cli/commands.hpp"
#include "engine/cli/json.hpp"

#include <fmt/format.h>

namespace isomarch::cli {

void run(const DevicesCommand& command) {
    const std::vector<jobs::Gpu> gpus = jobs::list_gpus();
    Json rows = Json::array();
    std::string table = fmt::format("{:<5}{:<9}{}\n", "gpu", "backend", "device");
    for (std::size_t number = 0; number < gpus.size(); ++number)
        for (const GpuInfo& way : gpus[number]) {
            rows.push_back({{"gpu", number},
                            {"backend", name(way.backend)},
                            {"name", way.name},
                            {"version", way.version},
                            {"software", way.is_software}});
            table += fmt::format("{:<5}{:<9}{}, {}{}\n", number, name(way.backend), way.name,
                                 way.version, way.is_software ? ", in software" : "");
        }
    if (command.json)
        print_json({{"devices", rows}});
    else if (gpus.empty())
        fmt::print("No device offers OpenGL 4.5 or Vulkan 1.2, so only the CPU can mesh.\n");
    else
        fmt::print("{}", table);
}

} // namespace isomarch::cli
