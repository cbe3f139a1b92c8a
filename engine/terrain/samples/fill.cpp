#include "engine/terrain/samples/fill.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/glsl/outline.hpp"
#include "engine/field/shader_parameters.hpp"
#include "engine/terrain/samples/fill.comp.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

UserGlsl fill_code(const std::string& source) {
    if (source.empty())
        return {"fill",
                formatted(
                    "float fill(ivec3 origin, vec3 local) {{ return float({} * isomarch_step); }}",
                    distance_band)};
    if (source.find("fill") == std::string::npos)
        fail(ErrorCode::shader,
             "the fill does not define float fill(ivec3 chunk_origin, vec3 local)");
    return {"fill", source};
}

/// Whether some `fill` has three parameters, the last of which is for output.
bool gives_material(const UserGlsl& code) {
    return std::ranges::any_of(glsl::functions_in(code.code()), [](const glsl::Function& function) {
        const auto head =
            glsl::tokens_of(glsl::text_between(function.name, function.body.substr(0, 1)));
        return function.name == "fill" && std::ranges::count(head, ",") == 2 &&
               std::ranges::any_of(head, [](glsl::Token token) {
                   return glsl::is_one_of(token, {"out", "inout"});
               });
    });
}

} // namespace

Fill::Fill(gpu::Device& device, const std::string& source,
           std::span<const ShaderParameter> parameters,
           const std::vector<ShaderResource>& resources, bool keeps_materials)
    : has_materials(keeps_materials), code(fill_code(source)), loop_guard(device, code) {
    // An apron is filled as its owner would be, so the two agree whatever the function does.
    const std::string bridge =
        formatted("float isomarch_fill(ivec3 isomarch_p, inout uint isomarch_material) {{ "
                  "return float(fill(isomarch_p & ~{0}, vec3(isomarch_p & {0}){1})); }}",
                  chunk_size - 1, gives_material(code) ? ", isomarch_material" : "");
    std::vector<std::string> defines = loop_guard.defines();
    if (has_materials)
        defines.emplace_back("ISOMARCH_MATERIALS");
    program = code.compile(
        device, "fill", shaders::fill_comp, defines, bridge,
        "It must define float fill(ivec3 origin, vec3 local), or the same with a third "
        "parameter, out uint material.");
    ShaderParameters uniforms(device, *program, code, resources);
    for (const ShaderParameter& parameter : parameters)
        uniforms.set(parameter.name, parameter.value);
}

} // namespace isomarch::terrain
