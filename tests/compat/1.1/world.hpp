// A world, with a storage of the host's.
#pragma once

#include "order.hpp"

#include <isomarch/brush.hpp>
#include <isomarch/world.hpp>
#include <isomarch/world_storage.hpp>

#include <algorithm>
#include <map>

namespace compat {

class Shelf : public WorldStorage {
public:
    std::string name() override { return "shelf"; }
    std::optional<WorldIdentity> identity() override { return identity_; }
    std::vector<ChunkId> list() override {
        std::vector<ChunkId> chunks;
        for (const auto& [chunk, bytes] : written_)
            if (!bytes.empty())
                chunks.push_back(chunk);
        return chunks;
    }
    std::vector<std::byte> read(const ChunkId& chunk) override { return written_[chunk]; }
    void write(const ChunkId& chunk, std::span<const std::byte> bytes) override {
        written_[chunk].assign(bytes.begin(), bytes.end());
    }
    void commit(const WorldIdentity& identity) override {
        identity_ = identity;
        committed_ = written_;
    }
    void discard() override { written_ = committed_; }

private:
    std::optional<WorldIdentity> identity_;
    std::map<ChunkId, std::vector<std::byte>> written_;
    std::map<ChunkId, std::vector<std::byte>> committed_;
};

inline void world_members() {
    const WorldOptions o;
    CHECK(starts_with(o, o.fill, o.parameters, o.resources, o.spacing, o.levels, o.within,
                      o.gpu_budget, o.loads_per_update, o.storage, o.label));
    CHECK(o.spacing == 1 && o.levels == 8 && !o.within && !o.storage && o.label.empty());
    const Viewpoint v;
    CHECK(starts_with(v, v.position, v.distance, v.detail) && v.distance == 1024);
    const ChunkId id;
    CHECK(starts_with(id, id.index, id.level) && id == ChunkId{{0, 0, 0}, 0});
    const WorldIdentity identity;
    CHECK(starts_with(identity, identity.fill, identity.label) && identity == WorldIdentity{});
    const WorldStatus s;
    CHECK(starts_with(s, s.state, s.has_changed, s.chunks, s.vertices, s.triangles, s.gpu_bytes));
    CHECK(WorldStatus{.gpu_bytes = 0,
                      .changed_colliders = {},
                      .pending_colliders = 0,
                      .removed = {},
                      .can_undo = false,
                      .can_redo = false,
                      .has_unsaved_edits = false,
                      .saves = 0,
                      .storage_error = ""}
              .saves == s.saves);
    const EditOptions e;
    CHECK(starts_with(e, e.mode, e.strength, e.plane, e.material, e.measures));
    CHECK(e.plane == Plane{} && !e.material && !e.measures);
    const RayHit h;
    CHECK(starts_with(h, h.position, h.normal, h.distance, h.chunk, h.level, h.material));
    CHECK(h.level == 0 && h.material == 0);
    const TerrainOptions t;
    CHECK(starts_with(t, t.fill, t.parameters, t.spacing, t.loads_per_update, t.chunk_capacity,
                      t.vertex_capacity, t.resources));
    static_assert(can_move<World> && World::chunk_size == 32);
    static_assert(std::is_constructible_v<World, Context>);
    static_assert(std::is_same_v<Matrix4, std::array<double, 16>>);
}

/// Level ground of material 3 at a height of 10.5, in the one chunk at the origin.
inline WorldOptions plain(std::shared_ptr<WorldStorage> storage = {}) {
    return {.fill = R"(uniform float height;
                float fill(ivec3 origin, vec3 local, out uint material) {
                    material = isomarch_step == 1 ? 3u : 4u;
                    return float(origin.y) + local.y - height;
                })",
            .parameters = {{.name = "height", .value = {10.5}}},
            .levels = 1,
            .within = Bounds{{1, 1, 1}, {31, 31, 31}},
            .gpu_budget = 64 << 20,
            .storage = std::move(storage),
            .label = "plain"};
}

inline RayHit ground(World& world) {
    world.finish();
    const Ray down{.origin = {16.2, 30, 16.3}, .direction = {0, -1, 0}};
    return world.cast_rays({&down, 1}).get().at(0).value_or(RayHit{});
}

inline void check_loading(World& world) {
    const Viewpoint eye{.position = {16, 20, 16}, .distance = 20, .detail = 2};
    world.follow(std::span(&eye, 1));
    world.collide_around(std::span(&eye.position, 1), 12);
    world.collide_around(eye.position, 12);
    const WorldStatus status = world.finish();
    CHECK(status.state == TerrainState::current && status.has_changed && status.chunks == 1);
    CHECK(status.vertices >= 1089 && status.triangles == 2048 && status.gpu_bytes > 0);
    CHECK(std::ranges::count(status.changed_colliders, Int3{}) == 1);
    CHECK(status.pending_colliders == 0 && world.update().state == TerrainState::current);

    const WorldChunk chunk = world.chunks().at(0);
    CHECK(starts_with(chunk, chunk.id, chunk.bounds) && chunk.id == ChunkId{});
    const Pending<Mesh> mesh = world.read_mesh(chunk.id);
    CHECK(mesh.get().attribute(material_indices_attribute)->values.at(0) == 3);
    CHECK(mesh.get().attribute(material_weights_attribute)->components == 4);
    CHECK(world.read_collider({0, 0, 0}).get().triangles.size() == 2048);
    CHECK(world.to_world().spacing()[0] == 1 && world.locate({3.5, 0, 0}).sample[0] == 3);
    const MeshBuffers buffers = world.buffers();
    CHECK(buffers.material_indices.buffer != 0 && buffers.material_weights.buffer != 0);
    const Matrix4 identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    CHECK(buffers.command_count == 1 && world.culled_buffers(identity).command_count == 1);
    CHECK(is_near(ground(world).position[1], 10.5, 0.05) && ground(world).material == 3);
}

inline void check_editing(World& world) {
    const SphereBrush ball{.center = {16, 10.5, 16}, .radius = 4};
    world.checkpoint();
    const std::uint64_t dig = world.edit(ball, {.measures = true});
    const WorldStatus dug = world.finish();
    CHECK(dug.can_undo && !dug.can_redo && dug.has_unsaved_edits && dug.removed.size() == 1);
    const RemovedVolume& removed = dug.removed[0];
    CHECK(starts_with(removed, removed.edit, removed.by_material) && removed.edit == dig);
    CHECK(is_near(removed.by_material.at(3), 134, 20));
    world.undo();
    CHECK(world.finish().can_redo && is_near(ground(world).position[1], 10.5, 0.05));
    world.redo();
    CHECK(is_near(ground(world).position[1], 6.5, 0.2));

    const SphereBrush wide{.center = {16, 8, 16}, .radius = 8};
    world.edit(wide, {.mode = EditMode::flatten, .plane = {{0, 9, 0}, {0, 1, 0}}});
    world.edit(wide, {.mode = EditMode::paint, .material = 7});
    CHECK(ground(world).position[1] > 7.5 && ground(world).material == 7);
    world.write_samples({4, 20, 4}, Volume(Grid{.size = {1, 1, 1}}, std::vector{-1.0F}), 9);
    static_assert(requires { world.edit(ball), world.write_samples({}, block(1)); });
}

inline void check_saving(const Context& gpu, World world) {
    const auto shelf = std::make_shared<Shelf>();
    world.request_save(shelf);
    world.request_save();
    const WorldStatus saved = world.finish();
    CHECK(saved.saves > 0 && !saved.has_unsaved_edits && saved.storage_error.empty());
    {
        const World closing = std::move(world);
    }
    CHECK(shelf->identity()->label == "plain" && !shelf->list().empty());

    World again(gpu, plain(shelf));
    const WorldSamples samples = again.wait_for_samples({{4, 20, 4}, {1, 1, 1}});
    CHECK(starts_with(samples, samples.values, samples.materials));
    CHECK(is_near(samples.values.value({}), -1) && samples.materials.value({}) == 9);
}

} // namespace compat
