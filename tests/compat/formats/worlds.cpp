// World files as each format version has them. The files are never changed.
#include "../1.0/check.hpp"

#include <isomarch/world.hpp>
#include <isomarch/world_file.hpp>

namespace compat {
namespace {

void version_1() {
    const std::filesystem::path copy = "world-1.isoworld";
    std::filesystem::copy_file(ISOMARCH_FORMATS / copy, copy,
                               std::filesystem::copy_options::overwrite_existing);
    World world(Context::headless(),
                {.fill = "uniform float height; float fill(ivec3 o, vec3 p, out uint m) { m = 3u; "
                         "return float(o.y) + p.y - height; }",
                 .parameters = {{.name = "height", .value = {10.25}}},
                 .spacing = 0.5,
                 .levels = 3,
                 .within = Bounds{{-1e6, -1, -1e6}, {1e6, 9, 1e6}},
                 .gpu_budget = 64 << 20,
                 .storage = open_world_file(copy),
                 .label = "Två hål"});
    const auto ground = [&](double x, double z, double detail) {
        world.follow({{x, 80, z}, 90, detail});
        world.finish();
        const Ray down{{x, 40, z}, {0, -1, 0}};
        return world.cast_rays({&down, 1}).get().at(0).value_or(RayHit{});
    };
    for (const auto& [detail, level] : {std::pair(0.1, 2), std::pair(2.0, 0)}) {
        const RayHit hole = ground(0, 0, detail);
        CHECK(is_near(hole.position[1], 2, 0.01) && hole.material == 3 && hole.level == level);
        const RayHit box = ground(-500008, 8, detail);
        CHECK(is_near(box.position[1], 8, 0.01) && box.material == 200 && box.level == level);
    }
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::version_1});
}
