#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/cli/commands.hpp"
#include "engine/cli/json.hpp"
#include "engine/cli/text.hpp"

#include <isomarch/check.hpp>
#include <isomarch/mesh_file.hpp>

#include <fmt/ranges.h>

namespace isomarch::cli {
namespace {

template <typename T>
Json value_or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
}

void print_check(const std::filesystem::path& path, std::size_t triangles, const MeshCheck& check) {
    const auto answer = [](bool holds) { return holds ? "yes" : "no"; };
    fmt::print("{}: {} triangles, {}\n", utf8(path), triangles,
               check.is_sound() ? "sound" : "not sound");
    print_row("closed", "{}", answer(check.closed));
    print_row("manifold", "{}", answer(check.manifold));
    print_row("oriented", "{}{}", answer(check.oriented),
              check.volume.value_or(0) < 0 ? ", it is inside out" : "");
    print_row("components", "{}", check.components);
    if (check.genus)
        print_row("genus", "{}", *check.genus);
    if (check.volume)
        print_row("volume", "{:.7g}", *check.volume);
    print_row("crossing", "{} pairs of triangles", check.self_intersections);
    print_row("degenerate", "{} triangles", check.degenerate_triangles);
}

} // namespace

bool run(const CheckCommand& command) {
    if (jobs::kind_of(command.mesh) != jobs::InputKind::model)
        fail(ErrorCode::unsupported, "{}: a mesh to check ends in one of {}", utf8(command.mesh),
             fmt::to_string(fmt::join(model_extensions(), " ")));
    const Mesh mesh = load_model(command.mesh);
    const MeshCheck check = check_mesh(mesh);
    if (command.json)
        print_json({{"triangles", mesh.triangles.size()},
                    {"closed", check.closed},
                    {"manifold", check.manifold},
                    {"oriented", check.oriented},
                    {"components", check.components},
                    {"genus", value_or_null(check.genus)},
                    {"volume", value_or_null(check.volume)},
                    {"self_intersections", check.self_intersections},
                    {"degenerate_triangles", check.degenerate_triangles}});
    else
        print_check(command.mesh, mesh.triangles.size(), check);
    return check.is_sound();
}

} // namespace isomarch::cli
