#pragma once

#include "engine/jobs/export/export_job.hpp"

#include <glm/vec2.hpp>

#include <variant>

namespace isomarch::viewer {

struct Arguments {
    /// If empty, the first example.
    std::filesystem::path input{};
    jobs::InputOptions options{};
    std::optional<double> level{};
    bool cap = false;
    /// Only its colours, parts, edges and thin walls count.
    jobs::ExportJob dressing{};
    bool compare = false;
    bool sculpt = false;
    std::filesystem::path screenshot{};
    std::optional<glm::ivec2> size{};
    std::optional<float> scale{};
};

/// Or the exit status, if the help, the version or a usage error has been printed.
std::variant<int, Arguments> parse_arguments(int count, char** words);

} // namespace isomarch::viewer
