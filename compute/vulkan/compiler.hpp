#pragma once

#include "compute/gpu/program.hpp"

#include <cstdint>

namespace isomarch::vk {

/// A descriptor that a shader uses, in set 0.
struct Resource {
    /// `loose_uniforms` is the block that a user's code gets in place of push constants.
    enum class Kind { storage_block, uniform_block, samples, image, loose_uniforms };

    Kind kind;
    std::string name;
    std::uint32_t binding;
    /// The binding that the source gives it, among those of its kind.
    std::uint32_t unit = 0;
};

/// The storage block that `atomic_uint`s of binding 0 become.
inline constexpr std::string_view counters_block = "IsomarchCounters_0";

struct Compiled {
    std::vector<std::uint32_t> spirv{};
    std::vector<Resource> resources{};
    /// A uniform's place is its offset in `uniform_bytes`, which start with the initial values.
    gpu::Program::Interface interface{};
    std::vector<std::byte> uniform_bytes{};
};

/// Turns OpenGL's GLSL into Vulkan's SPIR-V. Throws with the compiler's log.
Compiled compile_glsl(const gpu::ProgramSource& source);

} // namespace isomarch::vk
