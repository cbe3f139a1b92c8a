#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include "engine/field/field_state.hpp"

#include <isomarch/measure.hpp>
#include <isomarch/surface.hpp>

namespace isomarch::test {
namespace {

Bounds extent_of(const FieldShader& shader, int resolution = 20) {
    Surface surface(gpu());
    surface.extract(Field(gpu(), shader, Grid::dividing(shader.bounds(), resolution)),
                    {.cap = true});
    return measure(surface.read()).bounds;
}

/// For fields whose inside is all that lies below some x.
double wall_of(std::string_view source, const ShaderOptions& options = {}) {
    return extent_of(FieldShader(gpu(), source, options)).upper[0];
}

void check_refused(std::string_view source, ErrorCode code, std::string_view words) {
    check_error([&] { FieldShader(gpu(), source, {.name = "my.glsl"}); }, code, words);
}

} // namespace

TEST_CASE("a shader is sampled within its bounds, across several dispatches, and capped on them") {
    const FieldShader shader(gpu(), "// bounds: 0 1 2  15, 2, 9\n"
                                    "float map(vec3 p) { return max(p.x - 14.0, p.z - 8.75); }");
    const Bounds extent = extent_of(shader, 150);
    const Bounds expected{{0, 1, 2}, {14, 2, 8.75}};
    for (int axis = 0; axis < 3; ++axis) {
        CHECK(extent.lower[axis] == Approx(expected.lower[axis]).margin(1e-9));
        CHECK(extent.upper[axis] == Approx(expected.upper[axis]).margin(1e-3));
    }
}

TEST_CASE("a shader's uniforms are listed and can be set") {
    FieldShader shader(gpu(), R"(
        uniform vec2 wall = vec2(0.25, 0); // range: -1 1
        uniform bool moved;
        uniform int tenths = 2;
        float map(vec3 p) { return p.x - wall.x - wall.y - (moved ? 0.1 * float(tenths) : 0.0); })");
    REQUIRE(shader.parameters().size() == 3);
    CHECK(shader.parameters()[0].value == std::vector{0.25, 0.0});
    CHECK(shader.parameters()[0].range == std::array{-1.0, 1.0});
    CHECK(shader.parameters()[1].kind == ShaderParameter::Kind::boolean);
    CHECK(shader.parameters()[2].name == "tenths");

    shader.set("wall", {0.1, 0.2});
    shader.set("moved", 1);
    shader.set("tenths", 3);
    CHECK(extent_of(shader).upper[0] == Approx(0.6).margin(1e-3));
    check_error([&] { shader.set("wal", 1); }, ErrorCode::invalid_argument, "wall, moved, tenths");
    check_error([&] { shader.set("wall", 1); }, ErrorCode::invalid_argument, "takes 2 numbers");
    check_error([&] { shader.set("tenths", 0.5); }, ErrorCode::invalid_argument, "whole numbers");
}

TEST_CASE("uniforms of every type start with their initial values") {
    const std::string source = R"(
        struct Layer { bool shown; vec3 weights; float depths[2]; };
        const float tenth = 0.1;
        uniform float first = tenth / 2.0, steps[3] = float[](9.0, 0.03, 9.0);
        uniform mat3 turn = mat3(9, 9, 9, 9, 9, 0.07, 9, 9, 9);
        uniform Layer layers[2] = Layer[](Layer(false, vec3(9), float[](9.0, 9.0)),
                                          Layer(true, vec3(9, 9, 0.11), float[](9.0, 0.13)));
        uniform uint count = 2u;
        uniform bvec2 flags = bvec2(false, true);
        uniform int large = 16777217;
        float map(vec3 p) {
            float sampler = first + steps[1] + turn[1][2] + 0.01 * float(count + uint(large % 2));
            if (layers[1].shown && !layers[0].shown && flags.y && !flags.x)
                sampler += layers[1].weights.z + layers[1].depths[1];
            return p.x - sampler;
        })";
    CHECK(wall_of(source) == Approx(0.42).margin(1e-3));
    FieldShader shader(gpu(), source);
    REQUIRE(shader.parameters().size() == 4);
    CHECK(shader.parameters()[1].kind == ShaderParameter::Kind::natural);
    CHECK(shader.parameters()[2].value == std::vector{0.0, 1.0});
    CHECK(shader.parameters()[3].value == std::vector{16777217.0});

    shader.set("steps", {9, 0.04, 9});
    shader.set("turn", {9, 9, 9, 9, 9, 0.09, 9, 9, 9});
    shader.set("layers[1].depths", {9, 0.17});
    shader.set("count", 10);
    CHECK(extent_of(shader).upper[0] == Approx(0.57).margin(1e-3));
    check_error([&] { shader.set("count", -1); }, ErrorCode::invalid_argument, "from 0");
    check_error([&] { shader.set("turn", 1); }, ErrorCode::invalid_argument, "takes 9 numbers");
}

TEST_CASE("arrays of vectors and of matrices are set by their elements") {
    FieldShader shader(gpu(), R"(
        // lipschitz: 1
        uniform uint big;
        uniform vec3 points[3];
        uniform mat2x3 shears[2];
        uniform struct Light { vec3 color; mat2 turn; } lights[3];
        float map(vec3 p) { return p.x - lights[big % 3u].turn[1].x - points[big % 3u].z - points[0].y - shears[big >> 31][1].y; })");
    shader.set("big", 4294967294.0);
    shader.set("points", {9, 9, 9, 9, 9, 9, 9, 9, 0.1});
    shader.set("points", {9, 0.2, 9});
    shader.set("shears", {9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 0.3, 9});
    shader.set("lights[2].turn", {9, 9, 0.1, 9});
    const Field later(gpu(), shader, Grid::dividing(shader.bounds(), 20));
    shader.set("points", {9, 0.3, 9});
    Surface surface(gpu());
    surface.extract(later, {.cap = true});
    CHECK(measure(surface.read()).bounds.upper[0] == Approx(0.7).margin(1e-3));
    check_error([&] { shader.set("points", {1, 2}); }, ErrorCode::invalid_argument,
                "3 numbers for each element");
}

TEST_CASE("a shader reads the host's blocks, and is refused without them") {
    const gpu::Buffer buffer(device(), "the host's", 1024);
    const auto block_at = [&](const char* name, std::size_t offset, float value) {
        buffer.write(gpu::bytes_of(std::array{9.0F, value, 9.0F, 9.0F}), offset);
        return ShaderResource{name, gpu::to_slice(device(), buffer.range(offset, 16))};
    };
    const std::string source = R"(
        layout(std140, binding = 0) uniform Walls { vec4 wall; };
        layout(std140) uniform Camera { mat4 view; } camera;
        layout(std430) readonly buffer Shifts { float shifts[]; };
        vec4 seen(vec3 p) { return camera.view * vec4(p, 1); }
        float map(vec3 p) { return p.x - wall.y - shifts[1]; })";
    FieldShader shader(
        gpu(), source,
        {.resources = {block_at("Walls", 256, 0.25F), block_at("Shifts", 0, 0.125F)}});
    CHECK(extent_of(shader).upper[0] == Approx(0.375).margin(1e-3));
    shader.set_resource(block_at("Walls", 512, 0.5F));
    CHECK(extent_of(shader).upper[0] == Approx(0.625).margin(1e-3));
    CHECK(shader.probe()(std::vector<Double3>(1), 0.1).at(0).value == Approx(-0.625));

    check_error([&] { shader.set_resource(block_at("Walls", 16, 0)); }, ErrorCode::invalid_argument,
                "multiple of 256");
    check_error([&] { shader.set_resource(block_at("Wall", 0, 0)); }, ErrorCode::invalid_argument,
                "no resource named Wall");
    check_refused(source, ErrorCode::unsupported, "my.glsl reads the buffer Walls");
    check_refused("uniform usampler2D t; float map(vec3 p) { return float(texture(t, p.xy).x); }",
                  ErrorCode::unsupported, "reads the texture t");
    check_refused("uniform samplerBuffer t; float map(vec3 p) { return texelFetch(t, 0).x; }",
                  ErrorCode::unsupported, "not a single sampler");
}

TEST_CASE("a texture that the distance does not depend on is no obstacle") {
    CHECK(wall_of(R"(
        const bool bumpy = false;
        vec3 colour;
        float map(vec3 p) {
            colour = texture(iChannel0, p.xy).rgb;
            if (bumpy)
                p.x += texture(iChannel1, p.yz).r;
            return p.x - 0.5;
        })") == Approx(0.5).margin(1e-3));
}

TEST_CASE("code for WebGL 1 has its precisions, its own names and its own built-in functions") {
    const std::string source = R"(
precision mediump float;
float round(float x) { return floor(x + 0.5); }
#if __VERSION__ < 300
float tanh(float x) { return 1.0; }
#endif
lowp float texture2D(vec2 p) { return tanh(0.0) * p.x; }
float map(vec3 p) { return length(p) - 0.25 * round(2.2) + texture2D(p.xy); }
)";
    const FieldShader shader(gpu(), source);
    CHECK(find_bounds(shader).upper[0] == Approx(0.56).margin(0.05));
    check_error(
        [&] { FieldShader(gpu(), source + "float f(vec3 p) { return no; }\n", {.entry = "f"}); },
        ErrorCode::shader, "field:9:");
}

TEST_CASE("an upload of many pieces arrives whole") {
    // On Vulkan, the first goes by layers and the second by rows.
    const Int3 size = GENERATE(Int3{200, 200, 70}, Int3{2000, 700, 2});
    const Volume volume = noise(size, 1);
    const Field field(gpu(), volume);
    const gpu::Readback copy = detail::Access::state(field).read_back();
    CHECK(std::ranges::equal(copy.get<std::byte>(), volume.bytes()));
}

TEST_CASE("a field that has been meshed takes the next sampling") {
    FieldShader shader(gpu(), "uniform float wall; float map(vec3 p) { return p.x - wall; }");
    Field field(gpu(), shader, Grid::dividing(shader.bounds(), 8));
    Surface surface(gpu());
    for (const double wall : {0.0, 0.25, 0.5}) {
        shader.set("wall", wall);
        field.update(shader);
        surface.extract(field);
        CHECK(surface.read().positions.at(0)[0] == Approx(wall).margin(1e-3));
    }
}

TEST_CASE("shaders work as people paste them") {
    const auto half = Approx(0.5).margin(1e-3);
    CHECK(wall_of("vec2 map(in vec3 p) { return vec2(p.x - 0.5, 7.0); }") == half);
    CHECK(wall_of("vec4 map( const in vec3 pos )\n{ return vec4(pos.x - 0.5, pos); }") == half);
    CHECK(wall_of("\xEF\xBB\xBF#version 300 es\r\nprecision highp float; /* caf\xC3\xA9 */\r\n"
                  "#define x y\r\nfloat map(vec3 p) { return p.r - 0.5; } // no newline") == half);
    CHECK(wall_of(R"(
        float sdPlane(vec3 p) { return p.x; }
        // float map(vec3 p) { return 1.0; }
        float sceneSDF(vec3 p) { return sdPlane(p) - 0.5 + iTime; }
        vec3 normal(vec3 p) { return vec3(sceneSDF(p)); }
        void mainImage(out vec4 colour, in vec2 at) {
            vec2 uv = (at + gl_FragCoord.xy + iMouse.xy) / iResolution.xy;
            if (fwidth(uv.x) > 1.0) discard;
            colour = texture(iChannel0, uv) * float(iFrame);
        })") == half);

    const std::string two =
        "float near(vec3 p) { return p.x; } float far(vec3 p) { return p.x - 0.5; }";
    CHECK(wall_of(two, {.entry = "far"}) == half);
    check_refused(two, ErrorCode::ambiguous, "near, far with `ShaderOptions::entry`");

    FieldShader animated(gpu(), "float map(vec3 p) { return p.x - iTime; }");
    animated.set("iTime", 0.5);
    CHECK(extent_of(animated).upper[0] == half);
}

TEST_CASE("drawing code that a compute shader cannot hold is left out") {
    const auto half = Approx(0.5).margin(1e-3);
    CHECK(wall_of(R"(#version 330
        layout(location = 0) out vec4 colour;
        flat in int kind; varying vec2 uv;
        struct Hit { float depth; };
        float unit() { return 1.0; }
        float one = unit();
        float wall(in float x, out float spare) { spare = 0.0; return x - 0.5; }
        #define WALL(x) \
            wall(x, spare)
        vec3 sky(vec3 way) {
        #define HALF 0.5
        #if 1
            return texture(iChannel0, way, -9.0).rgb;
        #endif
        }
        float map(vec3 p) { float spare; return one * WALL(p.x) + HALF - 0.5; }
        void main() { colour = texture2D(iChannel1, uv) + sky(vec3(kind)).x; })") == half);
    CHECK(wall_of("#define CALL(f) sd##f(p)\nfloat sdWall(vec3 p) { return p.x - 0.5; }\n"
                  "float map(vec3 p) { return CALL(Wall); }") == half);
    CHECK(wall_of("float spare() { return 0.0;\n#if 1\n}\n#else\n}\n#endif\n"
                  "float map(vec3 p) { return p.x - 0.5; }") == half);
    CHECK(wall_of("float map(vec3 p) {\n\xC2\xA0return p.x - 0.5 + iMouse.x / iResolution.x"
                  " + iFrameRate + iChannelTime[1]; }") == half);
}

TEST_CASE("a light or a part is never taken for the scene") {
    const auto around = [](const std::string& scene) {
        return "float part(vec3 p) { return p.x; } float " + scene +
               "(vec3 p) { return part(p) - 0.5; } float light(vec3 p) { return " + scene +
               "(p + 0.3); } float march(vec3 from, vec3 way) { return " + scene +
               "(from + way); }";
    };
    CHECK(FieldShader(gpu(), around("GetDist")).entry() == "GetDist");
    check_refused(around("castle"), ErrorCode::ambiguous, "among castle, light with");
    check_refused("float part(vec3 p) { return p.x; }\n"
                  "float map(in vec3 p, float time) { return part(p) - time; }",
                  ErrorCode::shader, "If map takes more than a point");
    CHECK(FieldShader(gpu(), "float map(float x, float a) { return a * x; }\n"
                             "float castle(vec3 p) { return map(p.x, 2.0); }")
              .entry() == "castle");
}

TEST_CASE("a broken shader is refused with its own name and line") {
    check_refused("#version 330\n/* two\nlines */\nfloat map(vec3 p) {\n  return lenght(p);\n}",
                  ErrorCode::shader, "my.glsl:5:");
    check_refused("", ErrorCode::shader, "does not define float map(vec3 p)");
    check_refused("// bounds: 0 0 0 1 1\nfloat map(vec3 p) { return p.x; }", ErrorCode::bad_data,
                  "must hold 6 numbers");
    check_refused("float map(vec3 p) { return texture(iChannel0, p.xy).x; }",
                  ErrorCode::unsupported, "iChannel0");
}

TEST_CASE("A probe gives the function and its gradient, with the uniforms as they then are") {
    FieldShader shader(gpu(), "uniform float lean = 1.0;\n"
                              "float map(vec3 p) { return lean * p.x + p.y * p.y - 3.0 * p.z; }");
    shader.set("lean", 2);
    const FieldProbe probe = shader.probe();
    const std::vector<Double3> points{{1, 2, 3}, {-0.5, 0, 0}};
    const std::vector<FieldPoint> found = probe(points, 4);
    REQUIRE(found.size() == 2);
    CHECK(found[0].value == Approx(-3));
    for (int axis = 0; axis < 3; ++axis)
        CHECK(found[0].gradient[axis] == Approx(Double3{2, 4, -3}[axis]).margin(1e-3));
    shader.set("lean", 8);
    CHECK(probe(points, 4).at(1).value == Approx(-4));
    CHECK(probe({}, 4).empty());
}

} // namespace isomarch::test
