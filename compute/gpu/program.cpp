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
struct MatrixCode {
    unsigned type;
    int columns;
    int rows;
};

constexpr auto matrix_codes = std::to_array<MatrixCode>({{0x8B5A, 2, 2},
                                                         {0x8B5B, 3, 3},
                                                         {0x8B5C, 4, 4},
                                                         {0x8B65, 2, 3},
                                                         {0x8B66, 2, 4},
                                                         {0x8B67, 3, 2},
                                                         {0x8B68, 3, 4},
                                                         {0x8B69, 4, 2},
                                                         {0x8B6A, 4, 3}});

/// For each Shape: the samplers of floats, of signed and of unsigned integers.
constexpr std::array<std::array<unsigned, 3>, 5> texture_codes{{{0x8B5D, 0x8DC9, 0x8DD1},
                                                                {0x8B5E, 0x8DCA, 0x8DD2},
                                                                {0x8B5F, 0x8DCB, 0x8DD3},
                                                                {0x8B60, 0x8DCC, 0x8DD4},
                                                                {0x8DC1, 0x8DCF, 0x8DD7}}};
/// The first and last of each run of all samplers and images.
constexpr std::array<std::array<unsigned, 2>, 6> opaque_codes{{{0x8B5D, 0x8B64},
                                                               {0x8DC0, 0x8DC5},
                                                               {0x8DC9, 0x8DD8},
                                                               {0x900C, 0x900F},
                                                               {0x904C, 0x906C},
                                                               {0x9108, 0x910D}}};

} // namespace

std::string ProgramSource::with_defines() const {
    const std::size_t after_version = text.find('\n') + 1;
    std::string whole(text.substr(0, after_version));
    for (const std::string& define : defines)
        whole += "#define " + define + "\n";
    return whole.append(text.substr(after_version));
}

Uniform::Uniform(std::string its_name, unsigned type, int its_length, int its_place)
    : name(std::move(its_name)), is_array(name.ends_with("[0]")), length(its_length),
      place(its_place) {
    if (is_array)
        name.resize(name.rfind('['));
    for (const TypeCodes& codes : type_codes)
        if (type == codes.scalar || type - codes.vector_of_two < 3) {
            kind = codes.kind;
            rows = type == codes.scalar ? 1 : 2 + int(type - codes.vector_of_two);
        }
    for (const MatrixCode& matrix : matrix_codes)
        if (type == matrix.type) {
            kind = Kind::real;
            rows = matrix.rows;
            columns = matrix.columns;
        }
    for (const auto& [first, last] : opaque_codes)
        if (type >= first && type <= last)
            kind = Kind::image;
    for (std::size_t index = 0; index < texture_codes.size(); ++index)
        if (!is_array && std::ranges::count(texture_codes[index], type) > 0) {
            kind = Kind::texture;
            shape = Shape(index);
        }
}

bool is_users(std::string_view name) {
    return !name.starts_with("isomarch_") && !name.starts_with("Isomarch");
}

void Program::attach(const ShaderResource& resource) const {
    std::erase_if(attached_, [&](const ShaderResource& old) { return old.name == resource.name; });
    attached_.push_back(resource);
}

const ShaderResource* Program::attached(std::string_view name) const {
    const auto found = std::ranges::find(attached_, name, &ShaderResource::name);
    return found == attached_.end() ? nullptr : &*found;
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
