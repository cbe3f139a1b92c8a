#include "tests/engine/terrain/world/drawn.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

#include <atomic>
#include <mutex>

namespace isomarch::test {
namespace {

/// A host's own.
struct MapStorage final : WorldStorage {
    std::string name() override { return "the map"; }
    std::optional<WorldIdentity> identity() override { return saved_identity; }

    std::vector<ChunkId> list() override {
        std::vector<ChunkId> all;
        all.reserve(chunks.size());
        for (const auto& [chunk, bytes] : chunks)
            all.push_back(chunk);
        return all;
    }

    std::vector<std::byte> read(const ChunkId& chunk) override {
        const std::scoped_lock lock(stall);
        require_working();
        ++reads;
        return chunks.contains(chunk) ? chunks[chunk] : std::vector<std::byte>();
    }

    void write(const ChunkId& chunk, std::span<const std::byte> bytes) override {
        require_working();
        ++writes;
        chunks[chunk].assign(bytes.begin(), bytes.end());
        if (bytes.empty())
            chunks.erase(chunk);
    }

    void commit(const WorldIdentity& given) override {
        require_working();
        saved_identity = given;
        saved = chunks;
    }

    void discard() override { chunks = saved; }

    void require_working() const {
        if (is_broken)
            throw std::runtime_error("the map is broken");
    }

    /// As after a restart.
    std::shared_ptr<MapStorage> reopened() const {
        auto other = std::make_shared<MapStorage>();
        other->chunks = other->saved = saved;
        other->saved_identity = saved_identity;
        return other;
    }

    std::map<ChunkId, std::vector<std::byte>> chunks;
    std::map<ChunkId, std::vector<std::byte>> saved;
    std::optional<WorldIdentity> saved_identity;
    std::atomic<int> reads = 0;
    std::atomic<int> writes = 0;
    std::atomic<bool> is_broken = false;
    std::mutex stall;
};

WorldOptions stored_in(std::shared_ptr<WorldStorage> storage, const char* fill = layered_plain) {
    WorldOptions options = small_world(fill, 3);
    options.storage = std::move(storage);
    return options;
}

double visited_height(World& world, double x) {
    world.follow({{x, 10, 0}, 20, 0.1});
    world.finish();
    return ground_at(world, x, 0).position[1];
}

} // namespace

TEST_CASE("a saved world opens as it was when the save was asked for") {
    const auto storage = std::make_shared<MapStorage>();
    const Viewpoint viewpoint{{0, 0, 0}, 120, 0.3};
    const auto dig = [&](World& world) {
        world.follow(viewpoint);
        world.edit(CapsuleBrush{{0, 0, 0}, {110, 0, 30}, 9});
        world.edit(SphereBrush{{0, 9, 20}, 7}, {.mode = EditMode::add, .material = 77});
    };
    World world(gpu(), stored_in(storage, caved_hills));
    dig(world);
    world.request_save();
    world.edit(SphereBrush{{-20, 0, 0}, 9});
    CHECK(world.finish().has_unsaved_edits);

    World unsaved(gpu(), stored_in({}, caved_hills));
    dig(unsaved);
    unsaved.finish();
    World reopened(gpu(), stored_in(storage->reopened(), caved_hills));
    reopened.follow(viewpoint);
    CHECK_FALSE(reopened.finish().has_unsaved_edits);
    CHECK((Drawn(reopened) == Drawn(unsaved)));
    CHECK(ground_at(reopened, 0, 20).material == 77);

    storage->writes = 0;
    world.request_save();
    CHECK_FALSE(world.finish().has_unsaved_edits);
    CHECK(storage->writes == 0);
}

TEST_CASE("a storage serves one world at a time, and keeps nothing that was not saved") {
    const auto storage = std::make_shared<MapStorage>();
    std::optional<World> world(std::in_place, gpu(), stored_in(storage));
    world->edit(SphereBrush{{0, 10, 0}, 4});
    world->finish();
    CHECK(!storage->chunks.empty());
    check_error([&] { World(gpu(), stored_in(storage)); }, ErrorCode::invalid_argument,
                "another world");
    world.emplace(gpu(), stored_in(storage));
    CHECK(visited_height(*world, 0) == 10.25);
}

TEST_CASE("what equals the fill is not stored") {
    const auto storage = std::make_shared<MapStorage>();
    World world(gpu(), stored_in(storage));
    world.edit(SphereBrush{{0, 40, 0}, 8});
    world.finish();
    CHECK(storage->writes == 0);
    world.checkpoint();
    world.edit(SphereBrush{{16, 10, 16}, 2});
    world.finish();
    CHECK(storage->chunks.at({}).size() < 2000);
    world.undo();
    world.finish();
    CHECK(storage->chunks.empty());
}

TEST_CASE("edits without end stay within the budget, and come back without stalling a frame") {
    const auto storage = std::make_shared<MapStorage>();
    World world(gpu(), stored_in(GENERATE(true, false) ? storage : nullptr));
    const auto radius_at = [](int place) { return 3 + place % 5; };
    world.checkpoint();
    for (int place = 0; place < 60; ++place)
        world.edit(SphereBrush{{256.0 * place, 10, 0}, 1.0 * radius_at(place)});
    const auto settle_within_budget = [&] {
        for (WorldStatus status = world.update(); status.state != TerrainState::current;
             status = world.update())
            REQUIRE(status.gpu_bytes <= 64 << 20);
    };
    settle_within_budget();

    if (!storage->chunks.empty()) {
        CHECK(storage->chunks.size() > 400);
        const std::scoped_lock stalled(storage->stall);
        world.follow({{0, 10, 0}, 20, 0.1});
        for (int frame = 0; frame < 20; ++frame)
            CHECK(world.update().state == TerrainState::pending);
    }
    for (const int place : {0, 59, 31, 2})
        CHECK(visited_height(world, 256.0 * place) == Approx(10 - radius_at(place)).margin(0.01));

    world.edit(SphereBrush{{256.0 * 17, 5, 0}, 4});
    CHECK(visited_height(world, 256.0 * 17) == Approx(1).margin(0.01));
    world.undo();
    settle_within_budget();
    CHECK(ground_at(world, 256.0 * 17, 0).position[1] == 10.25);
    CHECK(visited_height(world, 256.0 * 44) == 10.25);
    world.redo();
    settle_within_budget();
    CHECK(ground_at(world, 256.0 * 44, 0).position[1] == Approx(10 - radius_at(44)).margin(0.01));
    CHECK(visited_height(world, 256.0 * 17) == Approx(1).margin(0.01));
}

TEST_CASE("a storage that fails loses no edit, and another can take its place") {
    const auto storage = std::make_shared<MapStorage>();
    World world(gpu(), stored_in(storage));
    world.edit(SphereBrush{{0, 10, 0}, 4});
    world.finish();
    storage->is_broken = true;
    world.edit(SphereBrush{{900, 10, 0}, 5});
    world.request_save();
    std::string error;
    WorldStatus status;
    do {
        status = world.update();
        error += status.storage_error;
    } while (status.state != TerrainState::current);
    CHECK(error.starts_with("the map is broken"));
    CHECK(status.has_unsaved_edits);

    storage->is_broken = false;
    const auto target = GENERATE(false, true) ? storage : std::make_shared<MapStorage>();
    if (target != storage)
        target->write({{50, 0, 0}}, std::array{std::byte{1}});
    world.request_save(target);
    CHECK_FALSE(world.finish().has_unsaved_edits);
    CHECK(!target->saved.contains({{50, 0, 0}}));
    World reopened(gpu(), stored_in(target->reopened()));
    CHECK(visited_height(reopened, 0) == Approx(6).margin(0.01));
    CHECK(visited_height(reopened, 900) == Approx(5).margin(0.01));
}

TEST_CASE("the edits of another world are refused, and damaged ones are named") {
    const auto storage = std::make_shared<MapStorage>();
    const char* const fill =
        "uniform float h; float fill(ivec3 o, vec3 p) { return float(o.y) + p.y - h; }";
    WorldOptions options = stored_in(storage, fill);
    options.parameters = {{.name = "h", .value = {9.5}}};
    World world(gpu(), options);
    world.edit(SphereBrush{{16, 10, 16}, 4});
    world.request_save();
    world.finish();

    options.storage = storage->reopened();
    const auto refused = [&](std::string_view words) {
        check_error([&] { World(gpu(), options); }, ErrorCode::bad_data, words);
    };
    SECTION("a fill with other comments and spaces is the same") {
        options.fill = "// Flat.\r\n" + options.fill + "\n";
        CHECK_NOTHROW(World(gpu(), options));
    }
    SECTION("another fill") {
        options.fill.replace(options.fill.find("- h"), 1, "+");
        refused("the map holds edits that were made on another fill");
    }
    SECTION("other parameters") {
        options.parameters[0].value = {9};
        refused("other parameters");
    }
    SECTION("other levels") {
        options.levels = 4;
        refused("number of levels");
    }
    SECTION("another label") {
        options.label = "Mars";
        refused("'Mars'");
    }
    SECTION("bytes that are cut short") {
        auto& bytes = storage->saved.at({});
        bytes.resize(bytes.size() - GENERATE(1, 4));
        options.storage = storage->reopened();
        World reopened(gpu(), options);
        reopened.follow({{16, 10, 16}, 20});
        check_error([&] { reopened.finish(); }, ErrorCode::bad_data, "the map is damaged");
        reopened.edit(SphereBrush{{16, 10, 16}, 6});
        check_error([&] { reopened.finish(); }, ErrorCode::bad_data, "an edit was left out");
        reopened.edit(SphereBrush{{900, 10, 0}, 6});
        reopened.request_save();
        CHECK(reopened.finish().saves == 1);
        CHECK(ground_at(reopened, 16, 16).position[1] == 9.5);
        CHECK(options.storage->read({}) == bytes);
    }
}

} // namespace isomarch::test
