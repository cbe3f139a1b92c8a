#pragma once

#include "engine/jobs/input/input.hpp"

#include <isomarch/mesh_file.hpp>

namespace isomarch::jobs {

enum class Up { y, z };

/// Those whose conventions are known.
enum class Consumer {
    gltf,  ///< Metres, with y up.
    print, ///< Millimetres, with z up, and a closed mesh.
};

/// The coordinates to write. What is left empty is the consumer's, or else stays the input's.
struct FrameChoice {
    std::optional<Space> space{};
    std::string units{};
    std::optional<Up> up{};
    std::optional<Consumer> consumer{};
};

/// z for scans and STL, and y for GLSL and the other models.
Up up_of(const std::filesystem::path& input, InputKind kind);

/// Sets the options' turn, frame and units, and adds to their scale. Throws if the input lacks what
/// was asked to be converted. Returns warnings: of what only the consumer wants and the input
/// lacks, and of what the programs that open such an output will get wrong.
std::vector<std::string> apply_frame(const FrameChoice& choice, const VolumeInfo& input,
                                     Up input_up, const std::filesystem::path& output,
                                     WriteOptions& options);

} // namespace isomarch::jobs
