#include "compute/gl/program.hpp"
#include "engine/core/math.hpp"
#include "engine/render/offscreen.hpp"
#include "engine/render/raster_state.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/renderer.hpp>
#include <isomarch/world.hpp>

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

namespace isomarch::test {
namespace {

using render::Image;
using render::Pixel;

constexpr int edge = 96;
constexpr int middle = edge / 2;
const Camera front{.position = {0, 0, 5}, .near_distance = 1, .far_distance = 10};
const Grid cube = Grid::dividing({{-1.2, -1.2, -1.2}, {1.2, 1.2, 1.2}}, 24);

Image picture(const std::function<void(Renderer&)>& work, int samples = 0) {
    Renderer renderer(gpu());
    const render::Offscreen target(gpu(), {edge, edge}, samples);
    target.draw({}, [&] { work(renderer); });
    return target.read();
}

Image picture(const Surface& surface, const Style& style = {}, const Camera& camera = front) {
    return picture([&](Renderer& renderer) { renderer.draw(surface, camera, style); });
}

Surface surface_of(const Volume& volume, Method method = Method::scan) {
    Surface surface(gpu(), {.method = method});
    surface.extract(Field(gpu(), volume));
    return surface;
}

Volume unit_ball(const Grid& grid = cube) {
    return distance_volume(grid, [](glm::dvec3 p) { return glm::length(p) - 1; });
}

std::ptrdiff_t covered(const Image& image) {
    return std::ranges::count_if(image.pixels, [](const Pixel& pixel) { return pixel[3] > 0; });
}

/// How many pixels differ by more than rounding.
int differing(const Image& a, const Image& b) {
    const auto close = [](int x, int y) { return std::abs(x - y) <= 3; };
    int count = 0;
    for (std::size_t index = 0; index < a.pixels.size(); ++index)
        count += int(!std::ranges::equal(a.pixels[index], b.pixels[index], close));
    return count;
}

/// The largest error of the normals in a picture of the unit ball from `front`, away from its rim.
double normal_error(const Image& image) {
    const double focal = middle / std::tan(glm::radians(front.field_of_view / 2));
    const glm::dvec3 eye = to_glm(front.position);
    std::vector<double> errors;
    for (int y = middle - 18; y < middle + 18; ++y)
        for (int x = middle - 18; x < middle + 18; ++x) {
            const auto ray = glm::normalize(glm::dvec3(x + 0.5 - middle, middle - y - 0.5, -focal));
            const double nearest = -glm::dot(eye, ray);
            const glm::dvec3 hit =
                eye + ray * (nearest - std::sqrt(1 - glm::dot(eye, eye) + nearest * nearest));
            const glm::dvec3 shown =
                glm::dvec3(to_glm(
                    std::array<int, 3>{image.at(x, y)[0], image.at(x, y)[1], image.at(x, y)[2]})) /
                    127.5 -
                1.0;
            errors.push_back(glm::distance(shown, hit));
        }
    return std::ranges::max(errors);
}

/// All the state that a draw depends on or that the renderer touches.
std::vector<double> host_state(std::initializer_list<GLenum> capabilities) {
    const gl::Api& gl = host_gl();
    std::vector<double> state;
    const auto note = [&](GLenum item) {
        std::array<GLdouble, 4> values{};
        gl.GetDoublev(item, values.data());
        state.insert(state.end(), values.begin(), values.end());
    };
    std::ranges::for_each(capabilities, note);
    for (const GLenum item : {GL_ACTIVE_TEXTURE,
                              GL_BLEND_EQUATION_RGB,
                              GL_BLEND_SRC_RGB,
                              GL_CLIP_DEPTH_MODE,
                              GL_CLIP_DISTANCE0,
                              GL_CLIP_ORIGIN,
                              GL_COLOR_WRITEMASK,
                              GL_CURRENT_PROGRAM,
                              GL_DEPTH_FUNC,
                              GL_DEPTH_RANGE,
                              GL_DEPTH_TEST,
                              GL_DEPTH_WRITEMASK,
                              GL_DRAW_INDIRECT_BUFFER_BINDING,
                              GL_FRONT_FACE,
                              GL_POLYGON_MODE,
                              GL_POLYGON_OFFSET_FACTOR,
                              GL_PROGRAM_PIPELINE_BINDING,
                              GL_TEXTURE_BINDING_3D,
                              GL_VERTEX_ARRAY_BINDING,
                              GL_VIEWPORT})
        note(item);
    GLint block = 0;
    gl.GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 0, &block);
    state.push_back(block);
    return state;
}

} // namespace

TEST_CASE("every method draws a ball of the size that perspective gives it") {
    const double radius = middle / std::sqrt(24.0) / std::tan(glm::radians(35.0 / 2));
    const Image expected = picture(surface_of(unit_ball()));
    CHECK(double(covered(expected)) == Approx(std::acos(-1.0) * radius * radius).epsilon(0.02));
    for (const Method method : all_methods)
        CHECK(differing(picture(surface_of(unit_ball(), method)), expected) <= 2);
    CHECK(covered(picture(Surface(gpu()))) == 0);
}

TEST_CASE("a fragment stage that ignores its first input gets the right second one") {
    CHECK(normal_error(picture(surface_of(unit_ball()), {.coloring = Coloring::normals})) < 0.03);
}

TEST_CASE("normals and front faces are right under shear and mirroring") {
    const double mirror = GENERATE(1.0, -1.0);
    const Affine sheared{{{{mirror * 0.07, mirror * 0.04, 0, mirror * -2.7},
                           {0, 0.12, 0, -2.4},
                           {0.02, 0, 0.05, -1.9}}}};
    const Surface surface = surface_of(unit_ball({{56, 40, 60}, sheared}));
    // Some edges graze this ball, and their own direction would be a speck with an error above 1.
    CHECK(normal_error(picture(surface, {.coloring = Coloring::normals})) < 0.1);
}

TEST_CASE("the picture is the same at any origin and in any unit") {
    const auto [offset, unit] = GENERATE(std::pair{6.4e9, 1.0}, std::pair{0.0, 1e-10});
    const Volume ball = unit_ball();
    VolumeInfo moved = ball.info();
    for (auto& row : moved.grid.to_world.rows) {
        std::ranges::transform(row, row.begin(), std::bind_front(std::multiplies(), unit));
        row[3] += offset;
    }
    const Camera camera{.position = {offset, offset, offset + 5 * unit},
                        .target = {offset, offset, offset},
                        .near_distance = unit,
                        .far_distance = 10 * unit};
    CHECK(differing(picture(surface_of(ball.with_info(moved)), {}, camera),
                    picture(surface_of(ball))) <= 4);
}

TEST_CASE("each command is drawn at its chunk's origin, however far out") {
    const Surface surface = surface_of(unit_ball());
    constexpr int far_out = 1'000'000'000;
    const std::array origins{glm::ivec3(far_out - 12, 0, 0), glm::ivec3(far_out + 12, 0, -9)};
    const auto indices = GLuint(3 * surface.status().triangles);
    const std::array<GLuint, 10> commands{indices, 1, 0, 0, 1, indices, 1, 0, 0, 0};
    const gpu::Buffer buffer(gl::device_of(gpu()), "chunks", 128);
    buffer.write(gpu::bytes_of(origins));
    buffer.write(gpu::bytes_of(commands), 64);
    MeshBuffers chunks = surface.buffers();
    chunks.chunk_origin = {gl::name_of(buffer.whole()), 0, sizeof(glm::ivec3), 3, GL_INT};
    chunks.command_buffer = gl::name_of(buffer.whole());
    chunks.command_offset = 64;
    chunks.command_count = 2;
    chunks.command_stride = 20;

    const Camera camera{.position = {far_out, 0, 100}, .target = {far_out, 0, 0}};
    const Image expected = picture([&](Renderer& renderer) {
        for (const glm::dvec3 origin : origins)
            renderer.draw(surface.buffers(), Affine::from_spacing({1, 1, 1}, to_array(origin)),
                          camera);
    });
    CHECK(covered(expected) > 1000);
    CHECK(differing(picture([&](Renderer& renderer) { renderer.draw(chunks, {}, camera); }),
                    expected) <= 4);
}

TEST_CASE("a clip plane opens the mesh and shows the back colour") {
    const Surface ball = surface_of(unit_ball());
    Style style{.color = {0, 1, 0}, .back_color = {1, 0, 0}};
    const Pixel outside = picture(ball, style).at(middle, middle);
    CHECK(outside[1] > outside[0] + 80);
    style.clip = Plane{.point = {0, 0, 0.5}};
    const Pixel inside = picture(ball, style).at(middle, middle);
    CHECK(inside[0] > inside[1] + 80);
    style.clip = Plane{.normal = {3, 0, 0}};
    const Image left_half = picture(ball, style);
    CHECK(left_half.at(middle - 2, middle)[3] == 255);
    CHECK(left_half.at(middle + 2, middle)[3] == 0);
}

TEST_CASE("each part of a style shows") {
    const Surface ball = surface_of(unit_ball(Grid::dividing(cube.bounds(), 8)));
    const Image plain = picture(ball);
    CHECK(differing(picture(ball, {.coloring = Coloring::strata}), plain) > 2000);
    CHECK(differing(picture(ball, {.faceted = true}), plain) > 500);
    CHECK(covered(picture(ball, {.normal_steps = 1})) > covered(plain) + 50);
    CHECK(picture(ball, {.fog_distance = 3, .fog_color = {0, 0, 1}}).at(middle, middle) ==
          Pixel{0, 0, 255, 255});
    const int on_edges = differing(picture(ball, {.wireframe = true}), plain);
    CHECK(on_edges > 300);
    CHECK(on_edges < covered(plain) * 2 / 3);
}

TEST_CASE("colouring by buffer order tells early triangles from late ones") {
    // Light from the left would differ too, so the comparison is of hue.
    const Surface ball = surface_of(unit_ball(Grid::dividing(cube.bounds(), 24)));
    std::set<std::ptrdiff_t> strongest_channels;
    const Image image = picture(ball, {.coloring = Coloring::buffer_order, .order_period = 4000},
                                Camera::framing(cube.bounds(), {1, 0, 0}));
    for (const Pixel& pixel : image.pixels)
        if (pixel[3] > 0)
            strongest_channels.insert(std::max_element(pixel.begin(), pixel.end() - 1) -
                                      pixel.begin());
    CHECK(strongest_channels.size() == 3);
}

TEST_CASE("an occluder darkens a hollow and spares open ground") {
    const auto is_solid = [](glm::ivec3 p) {
        return p.z < (glm::length(glm::vec2(p.x, p.y) - 11.5F) < 3 ? 4 : 16);
    };
    const Volume pit =
        GENERATE_COPY(tabulate<float>(cube, is_solid), tabulate<std::uint8_t>(cube, is_solid),
                      tabulate<std::int16_t>(cube, is_solid));
    const Field field(gpu(), pit);
    Surface surface(gpu());
    surface.extract(field, {.level = 0.5});
    Occluder occluder(gpu());
    const Image bare = picture(surface);
    CHECK(differing(picture(surface, {.occluder = &occluder}), bare) == 0);
    occluder.update(field, {.level = 0.5});
    const Image shaded = picture(surface, {.occluder = &occluder});
    CHECK(shaded.at(middle, middle)[0] < bare.at(middle, middle)[0] - 60);
    CHECK(shaded.at(middle + 26, middle)[0] > bare.at(middle + 26, middle)[0] - 25);
}

TEST_CASE("the box and the axes lie where the camera puts them") {
    const Image box = picture([](Renderer& renderer) { renderer.draw_box(cube, front); });
    const auto back_edge = int(middle + 1.2 / 6.2 * middle / std::tan(glm::radians(35.0 / 2)));
    CHECK(box.at(back_edge, middle)[3] > 0);
    CHECK(box.at(middle, middle)[3] == 0);
    const Image axes =
        picture([](Renderer& renderer) { renderer.draw_axes({0.016, 0.016, 0}, 1, front); });
    CHECK(axes.at(middle + 20, middle - 1)[0] > 200);
    CHECK(axes.at(middle, middle - 20)[1] > 200);
    CHECK(axes.at(middle - 20, middle - 1)[3] == 0);
}

TEST_CASE("multisampling softens the outline") {
    const Surface ball = surface_of(unit_ball());
    const Image image = picture([&](Renderer& renderer) { renderer.draw(ball, front); }, 4);
    CHECK(std::ranges::count_if(image.pixels, [](const Pixel& p) { return p[3] % 255 != 0; }) > 80);
}

TEST_CASE("the host's state neither changes the picture nor is changed") {
    const Field field(gpu(), unit_ball());
    const Surface ball = surface_of(unit_ball());
    Occluder occluder(gpu());
    const auto draw_all = [&](Renderer& renderer) {
        occluder.update(field);
        renderer.draw(ball, front, {.wireframe = true, .normal_steps = 1, .occluder = &occluder});
        renderer.draw_box(cube, front);
    };
    const std::initializer_list<GLenum> awkward{GL_BLEND,
                                                GL_CLIP_DISTANCE3,
                                                GL_COLOR_LOGIC_OP,
                                                GL_CULL_FACE,
                                                GL_PRIMITIVE_RESTART,
                                                GL_RASTERIZER_DISCARD,
                                                GL_SAMPLE_MASK,
                                                GL_SCISSOR_TEST,
                                                GL_STENCIL_TEST,
                                                GL_POLYGON_OFFSET_FILL};
    const auto draw_as_guest = [&](Renderer& renderer) {
        gl::Device& device = gl::device_of(gpu());
        const gl::Program program(
            device, GL_COMPUTE_SHADER,
            {"host", "#version 450\nlayout(local_size_x = 1) in; void main() {}"});
        const gpu::Buffer buffer(device, "host", 256);
        gl::Scope host(device);
        render::reset_rasterizer(host); // So that the next test finds all this undone.
        for (const GLenum capability : awkward)
            render::set_enabled(host, capability, true);
        render::set_enabled(host, GL_DEPTH_TEST, false);
        render::set_enabled(host, GL_CLIP_DISTANCE0, false);
        host.use_program(program.handle());
        host.bind_buffer(GL_DRAW_INDIRECT_BUFFER, gl::name_of(buffer.whole()));
        host.bind_range(GL_UNIFORM_BUFFER, 0, buffer.whole());
        host.gl.BlendFunc(GL_ZERO, GL_ONE);
        host.gl.BlendEquation(GL_MIN);
        host.gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
        host.gl.ColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        host.gl.DepthFunc(GL_GREATER);
        host.gl.DepthMask(GL_FALSE);
        host.gl.DepthRange(1, 0);
        host.gl.FrontFace(GL_CW);
        host.gl.PolygonMode(GL_FRONT_AND_BACK, GL_POINT);
        host.gl.PolygonOffset(-9, -9);

        const std::vector<double> before = host_state(awkward);
        draw_all(renderer);
        CHECK(host_state(awkward) == before);
    };
    const Image expected = picture(draw_all, 4);
    CHECK(differing(picture(draw_as_guest, 4), expected) == 0);
}

TEST_CASE("a camera that sees nothing is refused") {
    const Surface empty(gpu());
    check_error([&] { picture(empty, {}, {.position = {0, 2, 0}}); }, ErrorCode::invalid_argument,
                "no direction");
    check_error([&] { picture(empty, {}, {.near_distance = 0}); }, ErrorCode::invalid_argument,
                "near_distance");
}

TEST_CASE("vertex colours show once there are any, and a translucent mesh lets others through") {
    Surface surface = surface_of(unit_ball());
    const Style painted{.coloring = Coloring::vertex_colors};
    CHECK(differing(picture(surface, painted), picture(surface)) == 0);

    surface.color_by(Field(gpu(), distance_volume(cube, [](glm::dvec3 p) { return p.x; })),
                     {ColorScale({{-0.1, {1, 0, 0}}, {0.1, {0, 0, 1}}})});
    const Image image = picture(surface, painted);
    CHECK(image.at(middle - 10, middle)[0] > 2 * image.at(middle - 10, middle)[2]);
    CHECK(image.at(middle + 10, middle)[2] > 2 * image.at(middle + 10, middle)[0]);
    CHECK(picture(surface, {.opacity = 0.4F}).at(middle, middle)[3] == Approx(102).margin(1));
}

TEST_CASE("a world is drawn in the colours of its materials, culled or not") {
    World world(gpu(), {.fill = R"(float fill(ivec3 origin, vec3 local, out uint material) {
                            material = origin.x < 0 ? 1u : 200u;
                            return float(origin.z) + local.z - 0.5; })",
                        .spacing = 0.05F,
                        .levels = 3,
                        .within = Bounds{{-9, -9, 0}, {9, 9, 1}},
                        .gpu_budget = 64 << 20});
    world.follow({{}, 6, 0.3});
    world.finish();
    Style style{.coloring = Coloring::materials, .material_colors = std::vector<Float3>(201)};
    style.material_colors[1] = {1, 0, 0};
    style.material_colors[200] = {0, 0, 1};
    const auto picture_of = [&](const MeshBuffers& buffers) {
        return picture(
            [&](Renderer& renderer) { renderer.draw(buffers, world.to_world(), front, style); });
    };
    const Image image = picture_of(world.buffers());
    CHECK(covered(image) == std::ptrdiff_t{edge} * edge);
    const Pixel left = image.pixels[middle * edge + 9];
    const Pixel right = image.pixels[middle * edge + edge - 9];
    CHECK((left[0] > left[2] + 80 && right[2] > right[0] + 80));

    Matrix4 left_half{};
    left_half[0] = left_half[5] = left_half[15] = 1;
    left_half[12] = 1.5;
    CHECK(covered(picture_of(world.culled_buffers(left_half))) == std::ptrdiff_t{edge} * middle);
}

} // namespace isomarch::test
