#include "compute/gpu/program.hpp"

#include "compute/base/formatted.hpp"
#include "compute/base/pieces.hpp"
#include "compute/gpu/device.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace isomarch::gpu {
namespace {

/// OpenGL numbers the vectors of a kind in a row.
struct TypeCodes {
    Uniform::Kind kind;
    unsigned scalar;
    unsigned vector_of_two;
};

constexpr std::array type_codes{TypeCodes{Uniform::Kind::real, 0x1406, 0x8B50},
                                TypeCodes{Uniform::Kind::integer, 0x1404, 0x8B53},
                                TypeCodes{Uniform::Kind::natural, 0x1405, 0x8DC6},
                                TypeCodes{Uniform::Kind::boolean, 0x8B56, 0x8B57}};
constexpr unsigned mat4_code = 0x8B5C;
/// sampler1D, 2D, 3D, Cube and 2DArray, then image2D and 3D.
constexpr std::array<unsigned, 7> texture_codes{0x8B5D, 0x8B5E, 0x8B5F, 0x8B60,
                                                0x8DC1, 0x904D, 0x904E};

} // namespace

std::string ProgramSource::with_defines() const {
    const std::size_t after_version = text.find('\n') + 1;
    std::string whole(text.substr(0, after_version));
    for (const std::string& define : defines)
        whole += "#define " + define + "\n";
    return whole.append(text.substr(after_version));
}

Uniform::Uniform(std::string its_name, unsigned type, int its_place)
    : name(std::move(its_name)), place(its_place) {
    for (const TypeCodes& codes : type_codes)
        if (type == codes.scalar || type - codes.vector_of_two < 3) {
            kind = codes.kind;
            components = type == codes.scalar ? 1 : 2 + int(type - codes.vector_of_two);
        }
    if (type == mat4_code) {
        kind = Kind::real;
        components = 16;
    } else if (std::ranges::count(texture_codes, type) > 0) {
        kind = Kind::texture;
    }
}

glm::uvec3 Program::groups_covering(glm::uvec3 invocations) const {
    return pieces_covering(invocations, interface_.group_size);
}

const Uniform* Program::find(std::string_view uniform) const {
    const auto found = std::ranges::find(uniforms(), uniform, &Uniform::name);
    return found == uniforms().end() ? nullptr : &*found;
}

const Program& compute_program(Device& device, std::string_view name, std::string_view source,
                               std::span<const std::string> defines) {
    std::string key = formatted("program {}", static_cast<const void*>(source.data()));
    for (const std::string& define : defines)
        key += " " + define;
    return *device.shared(key,
                          [&] { return device.compile({std::string(name), source, defines}); });
}

} // namespace isomarch::gpu
