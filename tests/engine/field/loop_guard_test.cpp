#include "engine/field/glsl/loop_guard.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

#include <isomarch/surface.hpp>
#include <isomarch/terrain.hpp>

namespace isomarch::test {
namespace {

/// `rounds(x)` counts `side` * `side` rounds where x is above 0.25, and is that number anywhere.
constexpr std::string_view nested_loops = R"(
    uniform int side = 100;
    float rounds(float x) {
        float count = 0.0;
        for (int i = 0; i < side && x > 0.25; ++i)
            for (int j = 0; j < side; ++j)
                count += 1.0;
        return x > 0.25 ? count : float(side * side);
    })";

bool cuts_loops() {
    return loop_limit(device()).has_value();
}

} // namespace

TEST_CASE(
    "a field with long loops gives the right mesh, or is refused where the driver cuts them") {
    FieldShader shader(gpu(), std::string(nested_loops) +
                                  "float map(vec3 p) { return p.x - 0.5 * rounds(p.x) / "
                                  "float(side * side); }");
    const auto check_wall = [&] {
        Surface surface(gpu());
        surface.extract(Field(gpu(), shader, Grid::dividing(shader.bounds(), 6)));
        CHECK(surface.read().positions.at(0)[0] == Approx(0.5).margin(1e-3));
    };
    check_wall();
    shader.set("side", 300);
    if (cuts_loops())
        check_error(check_wall, ErrorCode::unsupported, "cuts them off after 6553");
    else
        check_wall();
    shader.set("side", 200);
    check_wall();
}

TEST_CASE("a terrain's fill with long loops is refused each time, where the driver cuts them") {
    Terrain terrain(gpu(), {.fill = std::string(nested_loops) +
                                    "float fill(ivec3 origin, vec3 local) { return local.y - 8.5 * "
                                    "rounds(float(local == vec3(8))) / 90000.0; }",
                            .parameters = {{.name = "side", .value = {300}}}});
    terrain.load({0, 0, 0});
    for (int attempt = 0; attempt < 2; ++attempt)
        if (cuts_loops())
            check_error([&] { terrain.finish(); }, ErrorCode::unsupported, "loops run too long");
        else
            CHECK(terrain.finish().triangles > 0);
}

TEST_CASE("an endless loop is refused where the driver cuts it, and never run elsewhere") {
    if (!cuts_loops())
        return;
    const std::string loop =
        GENERATE("while (true) p.x += 1.0;", "for (;;) {}",
                 "if (p.x > 0.9) while (p.y < 2.0) p.x += p.y;", "while (p.y < 2.0) p.x += p.y;");
    const FieldShader shader(gpu(), "float map(vec3 p) { " + loop + " return p.x; }");
    check_error([&] { Field(gpu(), shader, Grid::dividing(shader.bounds(), 16)); },
                ErrorCode::unsupported, "loops run too long");
}

} // namespace isomarch::test
