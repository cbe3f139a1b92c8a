#include "engine/core/math.hpp"
#include "engine/terrain/world/world_state.hpp"
#include "tests/engine/terrain/world/drawn.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/soak.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <bit>
#include <random>
#include <set>

namespace isomarch::test {
namespace {

class RandomFlight {
public:
    explicit RandomFlight(double away) : home_(away, 0, -away), position_(home_) {}

    void fly(World& world) {
        if (random_() % 60 == 0)
            velocity_ = {number(-1.5, 1.5), 0, number(-1.5, 1.5)};
        position_ = random_() % 700 == 0 ? home_ : position_ + velocity_;
        world.follow({to_array(position_), 150, 0.4});
    }

    void edit(World& world) {
        const double reach = random_() % 2 == 0 ? 30 : 120;
        const Double3 center = to_array(
            position_ + glm::dvec3(number(-reach, reach), number(-12, 12), number(-reach, reach)));
        const Brush brush = random_() % 2 == 0
                                ? Brush(SphereBrush{center, number(1, 10)})
                                : BoxBrush{center,
                                           {number(1, 9), number(1, 5), number(1, 9)},
                                           {0.3, number(-1, 1), 0, 1}};
        if (random_() % 8 == 0)
            world.checkpoint();
        world.edit(brush, {.mode = EditMode(random_() % 5),
                           .strength = random_() % 4 == 0 ? 0.6 : 1,
                           .plane = {center, {0.2, 1, 0}},
                           .material = std::uint8_t(random_())});
        if (random_() % 12 == 0)
            world.undo();
    }

private:
    double number(double least, double most) {
        return least + (most - least) * double(random_() % 4096) / 4096;
    }

    std::mt19937 random_{3};
    glm::dvec3 home_;
    glm::dvec3 position_;
    glm::dvec3 velocity_{1, 0, 0};
};

std::set<int> levels_near(const World& world, const Double3& point) {
    std::set<int> levels;
    for (const auto& [id, bounds] : world.chunks())
        if (glm::clamp(to_glm(point), to_glm(bounds.lower), to_glm(bounds.upper)) == to_glm(point))
            levels.insert(id.level);
    return levels;
}

} // namespace

TEST_CASE(
    "flying and editing at random shows no crack and never waits, however late the GPU reports") {
    RandomFlight flight(GENERATE(0.0, 1e6));
    World world(gpu(), small_world(caved_hills));
    const Spying spying;
    std::map<int, int> checked_chunks;
    int unsettled_checks = 0;
    // The back ends share all that needs so many frames to go wrong.
    const int frames = gpu().backend() == Backend::opengl ? soak_rounds(2000) : 200;
    for (int frame = 0; frame < frames; ++frame) {
        CAPTURE(frame);
        spy.gpu_lags = frame % 7 < 3;
        spy.waits = 0;
        flight.fly(world);
        if (frame % 9 == 0)
            flight.edit(world);
        const WorldStatus status = world.update();
        REQUIRE(spy.waits == 0);
        REQUIRE(status.gpu_bytes <= 64 << 20);
        if (!spy.gpu_lags)
            device().finish(); // As a swap chain would, or no frame waits for its turn.
        if (frame % 45 > 0)
            continue;
        const Drawn drawn(world);
        REQUIRE(drawn.defect(rim_of(world)) == "");
        unsettled_checks += int(status.state == TerrainState::pending);
        for (const auto& [level, count] : drawn.chunks_by_level)
            checked_chunks[level] += count;
    }
    CHECK(checked_chunks.size() == 4);
    CHECK(unsettled_checks > frames / 100);
    spy.gpu_lags = false;
    const WorldStatus last = world.finish();
    CHECK(last.triangles == Drawn(world).triangles.size());
}

TEST_CASE(
    "seams close a surface of noise on every side, edge and corner, though the levels disagree") {
    // Only a layer along each border of chunks has any noise, or the mesh would be huge.
    const char* const fill = R"(float fill(ivec3 origin, vec3 local, out uint material) {
        ivec3 p = origin + ivec3(local);
        uint bits = uint(p.x) * 1597334673u ^ uint(p.y) * 3812015801u ^ uint(p.z) * 2798796415u ^ uint(isomarch_step);
        bits = (bits ^ bits >> 15) * 2246822519u;
        bits = (bits ^ bits >> 13) * 3266489917u;
        material = bits >> 8 & 7u;
        bvec3 is_near_border = lessThan(abs((p + 32 & 63) - 32), ivec3(5));
        bool is_noisy = dot(vec3(is_near_border), vec3(1)) >= 2.0 && all(lessThan(abs(p), ivec3(76)));
        return is_noisy ? float(bits >> 16) / 32768.0 - 1.0 : 1.0; })";
    World world(gpu(), {.fill = fill, .levels = 2, .gpu_budget = 128 << 20});
    const int split_roots = GENERATE(0b00000001, 0b10010110, 0b11111110, 0b00111101);
    std::vector<Viewpoint> viewpoints{{{0, 0, 0}, 70, 1e-9}};
    for (int root = 0; root < 8; ++root)
        if ((split_roots >> root & 1) != 0)
            viewpoints.push_back(
                {to_array(64.0 * glm::dvec3(root & 1, root >> 1 & 1, root >> 2) - 32.0), 8});
    viewpoints.front().position = {0.5, 0.5, 0.5};
    world.follow(viewpoints);
    CHECK(world.finish().detail_share == 1);
    const Drawn drawn(world);
    CHECK(drawn.chunks_by_level.size() == 2);
    CHECK(drawn.defect(rim_of(world)) == "");
}

TEST_CASE("level ground stays level, in detail that falls with the distance from each viewpoint") {
    WorldOptions options = small_world(layered_plain, 5);
    options.spacing = 0.5;
    World world(gpu(), options);
    const std::array viewpoints{Viewpoint{{3, 6, 3}, 600, 0.5}, Viewpoint{{-400, 6, 3}, 50, 0.5}};
    world.follow(viewpoints);
    const WorldStatus status = world.finish();
    CHECK(levels_near(world, {3, 5, 3}) == std::set{0});
    CHECK(levels_near(world, {-403, 5, 3}) == std::set{0});
    CHECK(levels_near(world, {100, 5, 3}) == std::set{2});
    CHECK(levels_near(world, {590, 5, 3}) == std::set{4});
    CHECK(levels_near(world, {900, 5, 3}).empty());

    // Air and rock have no command, and the triangles cover the ground just once.
    const Drawn drawn(world);
    CHECK(drawn.defect(rim_of(world)) == "");
    double chunks_area = 0;
    for (const auto& [id, bounds] : world.chunks()) {
        CHECK(id.index[1] == 0);
        chunks_area += std::pow(32 << id.level, 2);
    }
    double area = 0;
    for (const auto& [a, b, c] : drawn.triangles) {
        const glm::dvec3 corner = to_glm(drawn.positions[a]);
        const double upward =
            glm::cross(to_glm(drawn.positions[b]) - corner, to_glm(drawn.positions[c]) - corner).y /
            2;
        area += upward > 0 && corner.y == 10.25 ? upward : endless;
    }
    CHECK(area == Approx(chunks_area).epsilon(1e-9));
    CHECK(status.chunks == world.chunks().size());
    CHECK(world.read_mesh(world.chunks().back().id).get().triangles.size() == 2048);
    CHECK(world.read_mesh({{0, 0, 0}, 3}).get().triangles.empty());

    const Spying spying;
    world.follow(viewpoints);
    CHECK_FALSE(world.update().has_changed);
    CHECK(spy.dispatches == 0);
    world.follow(std::span<const Viewpoint>());
    CHECK(world.finish().chunks == 0);
}

TEST_CASE("beyond the budget detail falls, and it comes back where there is room") {
    World world(gpu(), small_world(caved_hills, 5));
    world.follow({{0, 0, 0}, 700, 3});
    for (int frame = 0; frame < 60; ++frame) {
        REQUIRE(world.update().gpu_bytes <= 64 << 20);
        device().finish();
    }
    CHECK(Drawn(world).defect(rim_of(world)) == "");
    const WorldStatus tight = world.finish();
    CHECK(tight.detail_share < 0.9);
    CHECK(tight.gpu_bytes <= 64 << 20);
    CHECK(tight.triangles > 200'000);
    CHECK(!levels_near(world, {650, 1, 1}).empty());
    CHECK(Drawn(world).defect(rim_of(world)) == "");

    world.follow({{0, 0, 0}, 40, 0.5});
    CHECK(world.finish().detail_share == 1);
    CHECK(levels_near(world, {1, 1, 1}) == std::set{0});
}

TEST_CASE("detail falls elsewhere for an edit that has no room, and the picture stays whole") {
    World world(gpu(), small_world(layered_plain));
    world.follow({{0, 10, 0}, 400, 3});
    const std::size_t chunks_before = world.finish().chunks;
    const FieldShader foam(
        gpu(), "float map(vec3 p) { p = sin(40.0 * p); return 0.05 * p.x * p.y * p.z; }");
    world.edit(ShaderBrush{&foam, {0, 10, 0}, 30}, {EditMode::add});
    WorldStatus status;
    for (int frame = 0; frame == 0 || status.state == TerrainState::pending; ++frame) {
        REQUIRE(frame < 400);
        status = world.update();
        device().finish();
        REQUIRE(status.chunks > chunks_before / 4);
        if (frame % 30 == 5)
            REQUIRE(Drawn(world).defect(rim_of(world)) == "");
    }
    CHECK(status.detail_share < 1);
    CHECK(Drawn(world).defect(rim_of(world)) == "");
    CHECK(
        std::ranges::any_of(Drawn(world).positions, [](const Double3& at) { return at[1] > 30; }));
}

TEST_CASE(
    "colliders are of full detail wherever they are asked for, and are listed when they change") {
    World world(gpu(), small_world(layered_plain));
    world.follow({{0, 0, 0}, 300, 0.3});
    world.collide_around(std::array{Double3{208, 10, 16}, Double3{5000, 10, 16}}, 4);
    CHECK(world.update().pending_colliders == 2);
    CHECK(world.finish().changed_colliders == std::vector<Int3>{{6, 0, 0}, {156, 0, 0}});
    CHECK(levels_near(world, {208, 10, 16}) != std::set{0});
    CHECK(world.read_collider({6, 0, 0}).get().triangles.size() == 2048);
    CHECK(world.read_collider({0, 0, 0}).get().triangles.empty());

    world.edit(SphereBrush{{208, 24, 16}, 4});
    CHECK(world.finish().changed_colliders.empty());
    world.edit(SphereBrush{{208, 10, 16}, 4});
    CHECK(world.finish().changed_colliders == std::vector<Int3>{{6, 0, 0}});
    const Mesh dug = world.read_collider({6, 0, 0}).get();
    CHECK(std::ranges::min(dug.positions, {}, [](const Double3& p) { return p[1]; })[1] ==
          Approx(6).margin(0.01));

    world.collide_around(Double3{208, 10, 16}, 4);
    CHECK(world.finish().changed_colliders == std::vector<Int3>{{156, 0, 0}});
    CHECK(world.read_collider({156, 0, 0}).get().triangles.empty());
}

TEST_CASE("colliders beyond the budget are a state, from which the world recovers") {
    World world(
        gpu(),
        small_world(
            R"(float fill(ivec3 origin, vec3 p) { return sin(2.0 * p.x) * sin(2.0 * p.y) * sin(2.0 * p.z) + 0.1; })",
            1));
    world.follow({{16, 16, 16}, 1});
    world.collide_around(Double3{}, 40);
    check_error([&] { world.finish(); }, ErrorCode::too_large, "colliders");
    CHECK(world.update().state == TerrainState::too_large);
    world.collide_around(Double3{16, 16, 16}, 1);
    const WorldStatus status = world.finish();
    CHECK(status.pending_colliders == 0);
    CHECK(status.chunks == 1);
}

TEST_CASE("a batch of rays hits each level and its seams, with the material") {
    World world(gpu(), small_world(layered_plain));
    world.follow({{0, 0, 0}, 300, 0.3});
    world.finish();
    std::vector<Ray> rays{{{0, 20, 0}, {0, 1, 0}}, {{0, 20, 0}, {0, -1, 0}, 9}};
    for (int x = 0; x < 300; ++x)
        rays.push_back({{0, 40, 0}, {1.0 * x, 10.25 - 40, 0.5 * x}});
    const auto hits = world.cast_rays(rays).get();
    CHECK((!hits.at(0) && !hits.at(1)));
    std::set<int> levels;
    for (int x = 0; x < 300; ++x) {
        const RayHit hit = hits.at(2 + x).value_or(RayHit{});
        CHECK(glm::distance(to_glm(hit.position), glm::dvec3(x, 10.25, 0.5 * x)) < 0.01);
        CHECK(hit.material == 1);
        levels.insert(hit.level);
    }
    CHECK(levels == std::set{0, 1, 2, 3});
    CHECK(world.cast_rays({}).get().empty());
}

TEST_CASE("culling empties the commands beyond the view, and no others") {
    const glm::dvec3 eye(GENERATE(0.0, 4e8), 30, 5);
    WorldOptions options = small_world(layered_plain);
    options.spacing = 0.5;
    World world(gpu(), options);
    world.follow({to_array(eye), 200, 0.6});
    world.finish();
    const glm::dmat4 to_clip = glm::perspective(0.8, 1.5, 0.1, 10.0) *
                               glm::lookAt(eye, eye + glm::dvec3(1, -0.3, 0.4), {0, 1, 0});
    const MeshLayout layout = detail::Access::state(world).culled(std::bit_cast<Matrix4>(to_clip));
    const auto commands = contents<march::DrawCommand>(layout.commands.whole());

    std::size_t kept = 0;
    for (std::size_t number = 0; const WorldChunk& chunk : world.chunks()) {
        const bool is_seen = std::ranges::any_of(
            world.read_mesh(chunk.id).get().positions, [&](const Double3& position) {
                const glm::dvec4 clip = to_clip * glm::dvec4(to_glm(position), 1);
                return std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w;
            });
        CHECK(commands.at(number).instance_count >= unsigned(is_seen));
        kept += commands[number++].instance_count;
    }
    CHECK(kept > 0);
    CHECK(kept < world.chunks().size() / 2);
}

TEST_CASE("a world's wrong options and calls are refused") {
    constexpr ErrorCode wrong = ErrorCode::invalid_argument;
    const auto make = [](const WorldOptions& options) {
        return [=] { const World world(gpu(), options); };
    };
    check_error(make({.spacing = 0}), wrong, "spacing");
    check_error(make({.levels = 13}), wrong, "levels");
    check_error(make({.within = Bounds{}}), wrong, "empty");
    check_error(make({.gpu_budget = 512}), wrong, "in bytes");

    World world(gpu(), small_world("", 1));
    check_error([&] { world.follow({{}, -1}); }, wrong, "distance");
    check_error([&] { world.follow({{}, 10, 0}); }, wrong, "detail");
    check_error([&] { world.follow({{}, 1e5}); }, ErrorCode::too_large, "more levels");
    check_error([&] { world.follow({{0, NAN, 0}}); }, wrong, "the viewpoint");
    check_error([&] { world.collide_around(Double3{}, 1e4); }, ErrorCode::too_large, "colliders");
    check_error([&] { world.edit(SphereBrush{{}, 200}); }, ErrorCode::too_large, "divide it");
    check_error([&] { world.edit(SphereBrush{}, {EditMode::paint}); }, wrong, "material");
    check_error([&] { world.edit(SphereBrush{}, {.mode = EditMode::flatten, .plane = {{}, {}}}); },
                wrong, "normal");
    check_error([&] { detail::Access::state(world).culled({}); }, wrong, "camera");
    CHECK_FALSE(world.finish().has_unsaved_edits);
    world.request_save();
    check_error([&] { world.finish(); }, wrong, "no storage");
}

} // namespace isomarch::test
