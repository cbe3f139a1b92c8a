#include "engine/core/math.hpp"
#include "engine/extract/surface_state.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <cmath>

namespace isomarch::test {
namespace {

const Grid turned_grid{{12, 12, 9}, {{{{3.2, -2.4, 0, 7}, {2.4, 3.2, 0, -19}, {0, 0, -5, 31}}}}};

/// A whole number at each sample, and linear between them.
double stored_at(const glm::dvec3& in_grid) {
    return 3 * in_grid.x + 5 * in_grid.y + 4 * in_grid.z;
}

template <typename T>
Volume stored_ramp() {
    const Volume plain = tabulate<T>(turned_grid, stored_at);
    VolumeInfo info = plain.info();
    info.slope = -0.5;
    info.intercept = 30;
    return plain.with_info(info);
}

double ramp_value(const Double3& world) {
    const glm::dvec3 in_grid(glm::inverse(to_glm(turned_grid.to_world)) *
                             glm::dvec4(to_glm(world), 1));
    return 30 - 0.5 * stored_at(in_grid);
}

/// How many vertices lack the value and the colour that `expected` gives for their position.
template <typename Expected>
int wrong_vertices(const Mesh& mesh, const Expected& expected) {
    REQUIRE(mesh.attributes.size() == 2);
    REQUIRE(mesh.positions.size() > 100);
    int wrong = 0;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const ColorStop wanted = expected(mesh.positions[vertex]);
        const float value = mesh.attribute(value_attribute)->values.at(vertex);
        bool is_right =
            std::isnan(wanted.value) ? std::isnan(value) : std::abs(value - wanted.value) < 1e-3;
        for (int i = 0; i < 3; ++i)
            is_right &= std::abs(mesh.attribute(color_attribute)->values.at(3 * vertex + i) -
                                 wanted.color[i]) < 1e-3;
        wrong += int(!is_right);
    }
    return wrong;
}

Surface round_surface(Method method = Method::scan) {
    Surface surface(gpu(), {.method = method});
    surface.extract(Field(gpu(), ball(24, 9)));
    return surface;
}

} // namespace

TEST_CASE("a field of any type on another grid colours the mesh of any method") {
    const ColorScale scale(Colormap::viridis, -5, 5);
    const auto expected = [&](const Double3& p) {
        return ColorStop{ramp_value(p), scale.color_of(ramp_value(p))};
    };
    for (const Method method : all_methods) {
        Surface surface = round_surface(method);
        surface.color_by(Field(gpu(), stored_ramp<float>()), {scale});
        CHECK(wrong_vertices(surface.read(), expected) == 0);
    }
    Surface surface = round_surface();
    for (const Volume& volume :
         {stored_ramp<std::uint8_t>(), stored_ramp<std::int16_t>(), stored_ramp<std::uint32_t>()}) {
        const Field field(gpu(), volume);
        Surface(gpu()).extract(field, {.level = 12}); // Wide samples are then held less this.
        surface.color_by(field, {scale});
        CHECK(wrong_vertices(surface.read(), expected) == 0);
    }
}

TEST_CASE("labels are not blended, and a vertex beyond the field or at a NaN has no value") {
    const Volume bands({{3, 1, 1}, Affine::from_spacing({4.0001, 99, 99}, {7.3, 0, 0})},
                       std::vector<float>{7, NAN, 2});
    const ColorScale scale({{2, {1, 0, 0}}, {7, {0, 0, 1}}});
    Surface surface = round_surface();
    surface.color_by(Field(gpu(), bands), {scale, Sampling::nearest});
    CHECK(wrong_vertices(surface.read(), [&](const Double3& p) {
              const double place = (p[0] - 7.3) / 4.0001;
              const double value =
                  std::abs(place - 1) > 1.5 ? NAN : bands.value({int(std::lround(place)), 0, 0});
              return ColorStop{value, scale.color_of(value)};
          }) == 0);
}

TEST_CASE("a label has its own value all over its surface") {
    const Field mask(gpu(), tabulate<std::uint8_t>({{20, 20, 20}}, [](const glm::dvec3& p) {
                         return glm::length(p - 9.5) < 7;
                     }));
    Surface surface(gpu());
    surface.extract(mask, {.level = 0.5});
    surface.color_by(mask, {ColorScale(Colormap::grey), Sampling::nearest});
    CHECK(wrong_vertices(surface.read(), [](auto) { return ColorStop{1, {1, 1, 1}}; }) == 0);
}

TEST_CASE("three fields give a channel each") {
    const auto flat = [](std::uint8_t value) {
        return Field(gpu(),
                     Volume({{1, 1, 1}, Affine::from_spacing({99, 99, 99})}, std::vector{value}));
    };
    Surface surface = round_surface();
    surface.color_by(flat(255), flat(51), flat(0), {ColorScale(Colormap::grey, 0, 255)});
    CHECK(wrong_vertices(surface.read(), [](auto) { return ColorStop{102, {1, 0.2F, 0}}; }) == 0);
}

TEST_CASE("a shader's own function colours a surface or a mesh, with its own uniforms") {
    FieldShader shader(gpu(), "uniform float radius = 0.7; uniform float blue = 0.5;\n"
                              "float map(vec3 p) { return length(p) - radius; }\n"
                              "vec3 color(in vec3 p) { return vec3(p.xy / radius, blue); }");
    REQUIRE(shader.has_color());
    shader.set("radius", 0.8);
    shader.set("blue", 0.25);
    const auto expected = [](const Double3& p) {
        const glm::vec3 color = glm::clamp(glm::dvec3(p[0] / 0.8, p[1] / 0.8, 0.25), 0.0, 1.0);
        return ColorStop{(color.r + color.g + color.b) / 3, to_array(color)};
    };
    Surface surface(gpu());
    surface.extract(Field(gpu(), shader, Grid::dividing(shader.bounds(), 16)));
    Mesh plain = surface.read();
    CHECK(plain.attributes.empty());
    shader.color_by(plain);
    CHECK(wrong_vertices(plain, expected) == 0);
    surface.color_by(shader);
    CHECK(wrong_vertices(surface.read(), expected) == 0);
}

TEST_CASE("a colour function that is missing or broken is refused only when it is asked for") {
    const std::string shape = "float map(vec3 p) { return p.x; }\n";
    Surface surface(gpu());
    const FieldShader broken(gpu(), shape + "vec3 color(vec3 p) { return tint; }", {"a.glsl"});
    CHECK_FALSE(broken.has_color());
    check_error([&] { surface.color_by(broken); }, ErrorCode::shader, "a.glsl:2");
    check_error([&] { surface.color_by(FieldShader(gpu(), shape)); }, ErrorCode::shader,
                "vec3 color(vec3 p)");
}

TEST_CASE("colours grow with a mesh from frame to frame, and are not those of an older one") {
    const Field shape(gpu(), ball(24, 9));
    const Field colors(gpu(), stored_ramp<float>());
    const ColorScale scale(Colormap::coolwarm, -20, 20);
    Surface surface(gpu(), {.method = GENERATE(Method::scan, Method::atomic_grouped)});
    const auto& state = detail::Access::state(surface);
    surface.extract(shape, {.level = -6});
    const std::uint64_t uncolored = state.layout().generation();
    surface.color_by(colors, {scale});
    CHECK(state.layout().generation() > uncolored);
    for (int frame = 0; frame < 3; ++frame) {
        surface.extract(shape, {.mode = ExtractMode::per_frame});
        surface.color_by(colors, {scale});
        CHECK(wrong_vertices(surface.read_async().get(), [&](const Double3& p) {
                  return ColorStop{ramp_value(p), scale.color_of(ramp_value(p))};
              }) == 0);
    }
    CHECK(surface.read().positions.size() == round_surface().read().positions.size());
    surface.extract(shape);
    CHECK(surface.read().attributes.empty());
}

} // namespace isomarch::test
