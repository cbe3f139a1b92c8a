#pragma once

#include <isomarch/terrain.hpp>
#include <isomarch/world_storage.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace isomarch {

/// By columns, as in GLSL.
using Matrix4 = std::array<double, 16>;

struct WorldOptions {
    /// GLSL as for a Terrain, or with a third parameter, `out uint material`, from 0 to 255. It may
    /// read `int isomarch_step`: how far apart the samples are that it is asked for.
    std::string fill{};
    /// For the uniforms, textures and blocks of `fill`. They stay as they are for the world's life.
    std::vector<ShaderParameter> parameters{};
    std::vector<ShaderResource> resources{};
    /// World units from one sample of the finest level to the next.
    float spacing = 1;
    /// From 1 to 12. Each has twice the spacing of the one before.
    int levels = 8;
    /// Leaves out the chunks beyond this part of the world. Its sides may be infinite.
    std::optional<Bounds> within{};

    /// Bytes of GPU memory, at least 64 MiB. Nearly all are taken at once. An edit that spans more
    /// edited chunks than a fifth of them hold takes more for a while.
    std::size_t gpu_budget = std::size_t{512} << 20;
    /// The most chunks that one update starts to load, which bounds the cost of a frame.
    int loads_per_update = 128;

    /// Where the edits are kept. Without one they are in main memory.
    std::shared_ptr<WorldStorage> storage{};
    /// Is saved with the edits, which only a world of the same label opens. Name here what the fill
    /// reads through `resources`.
    std::string label{};
};

/// A place from which the world is seen.
struct Viewpoint {
    Double3 position{};
    /// How far the world must reach, in world units.
    double distance = 1024;
    /// A chunk gives way to finer ones within this many of its own edges.
    double detail = 2;
};

struct RemovedVolume {
    /// What `edit` returned.
    std::uint64_t edit = 0;
    /// In cubic world units. It has only the materials of which some was removed.
    std::map<int, double> by_material{};
};

struct WorldStatus {
    /// `pending` while anything is left to do. `too_large` only if the colliders alone exceed the
    /// budget, or the device has no memory for the work on an edit.
    TerrainState state = TerrainState::current;
    /// Whether the update may have changed what is drawn.
    bool has_changed = false;
    /// Of what is drawn, as last reported.
    std::size_t chunks = 0;
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    std::size_t gpu_bytes = 0;
    /// Experimental: 1, or less while the budget does not allow the detail that is asked for.
    double detail_share = 1;

    /// The colliders that have come, changed or gone since the previous status.
    std::vector<Int3> changed_colliders{};
    std::size_t pending_colliders = 0;
    /// Of the edits that measure, in their order. Each is listed once.
    std::vector<RemovedVolume> removed{};

    /// Experimental: the calls from `edit` to `request_save` whose turn has not come.
    std::size_t waiting_calls = 0;
    bool can_undo = false;
    bool can_redo = false;
    bool has_unsaved_edits = false;
    /// How many saves have been completed.
    std::uint64_t saves = 0;
    /// Why the storage has failed since the previous status, if it has. No edit is lost by that,
    /// but for those that would overwrite what it cannot read.
    std::string storage_error{};
};

/// A chunk that is drawn.
struct WorldChunk {
    ChunkId id{};
    /// In world space. Its mesh stays within them.
    Bounds bounds{};
};

struct WorldSamples {
    /// As `float32` and as `uint8`, in their place in the world.
    Volume values;
    Volume materials;
};

/// An endless ground that can be edited and saved, drawn in less detail the further it is from all
/// viewpoints. What is drawn never has a crack. Only `finish` and `wait_for_samples` wait.
class World {
public:
    static constexpr int chunk_size = Terrain::chunk_size;

    /// Throws if the storage has the edits of another fill or label, or serves another world.
    explicit World(const Context& context, const WorldOptions& options = {});
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    /// What has not been saved is lost.
    ~World();

    /// Replaces the viewpoints. It costs nothing while they rest, so call it in every frame.
    void follow(std::span<const Viewpoint> viewpoints);
    void follow(const Viewpoint& viewpoint) { follow(std::span(&viewpoint, 1)); }
    /// Replaces the points within `radius` of which there are colliders: chunks of level 0 that
    /// need not be drawn.
    void collide_around(std::span<const Double3> points, double radius);
    void collide_around(const Double3& point, double radius) {
        collide_around(std::span(&point, 1), radius);
    }

    /// The calls from here to `request_save` take effect in their order: in the next update, unless
    /// they have to wait as docs/world.md says. This one returns the edit's number.
    std::uint64_t edit(const Brush& brush, const EditOptions& options = {});
    /// An edit that replaces the box at grid position `origin` with unscaled `float32` samples.
    void write_samples(const Int3& origin, const Volume& samples, std::uint8_t material = 0);
    /// Starts a step of edits that `undo` takes back as one. No history is kept before the first.
    void checkpoint();
    /// These do nothing if there is no such step.
    void undo();
    void redo();
    /// Commits the edits so far. Given another storage, the world first replaces all that is in
    /// that with its own edits, and keeps it once that has worked. Nothing is saved until
    /// `WorldStatus::saves` counts up, so call `finish` before the world goes.
    void request_save(std::shared_ptr<WorldStorage> other = {});

    /// Does a frame's share of the work, and issues the barriers for drawing. Some of what the
    /// status tells, such as a failure of the storage, is told only once.
    [[nodiscard]] WorldStatus update();
    /// Updates, and waits, until the state is `current`. Throws if it is `too_large`, or if the
    /// storage fails.
    WorldStatus finish();

    /// One command for each of `chunks()`, in their order. Ask again after each update.
    [[nodiscard]] MeshBuffers buffers() const;
    /// The same, with the commands emptied that lie beyond the four sides of a camera's view. Each
    /// call issues a pass that overwrites those of the call before.
    [[nodiscard]] MeshBuffers culled_buffers(const Matrix4& world_to_clip);
    /// As for a Terrain. Positions are in the finest grid at every level.
    [[nodiscard]] Affine to_world() const;
    [[nodiscard]] GridPoint locate(const Double3& point) const;
    [[nodiscard]] std::vector<WorldChunk> chunks() const;

    /// These start a copy of a mesh, with its materials, as the updates so far leave it. It is
    /// empty if there is no such chunk or collider.
    [[nodiscard]] Pending<Mesh> read_mesh(const ChunkId& chunk) const;
    [[nodiscard]] Pending<Mesh> read_collider(const Int3& index) const;
    /// Starts a search for the first triangle on each ray, among those that are drawn.
    [[nodiscard]] Pending<std::vector<std::optional<RayHit>>> cast_rays(std::span<const Ray> rays);
    /// Any box of the finest samples, after all edits so far. It updates and waits for them.
    [[nodiscard]] WorldSamples wait_for_samples(const Region& region);

private:
    friend detail::Access;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
