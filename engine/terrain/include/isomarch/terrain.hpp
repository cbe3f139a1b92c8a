#pragma once

#include <isomarch/brush.hpp>
#include <isomarch/context.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/mesh_buffers.hpp>
#include <isomarch/pending.hpp>
#include <isomarch/volume.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace isomarch {

struct TerrainOptions {
    /// GLSL that defines `float fill(ivec3 chunk_origin, vec3 local)`: about the distance from the
    /// sample at `chunk_origin + local` to the ground, negative inside, all in grid space. If it is
    /// empty, the world starts as air.
    std::string fill{};
    /// Values for the uniforms of `fill`, by name. They hold for the terrain's life.
    std::vector<ShaderParameter> parameters{};
    /// World units from one sample to the next. A float, so that its multiples are exact.
    float spacing = 1;
    /// The most chunks that one update starts to load, which bounds the cost of a frame.
    int loads_per_update = 256;
    /// Room to start with, which spares the copies of growing. GPU memory never shrinks.
    std::uint32_t chunk_capacity = 0;
    std::uint32_t vertex_capacity = 0;
    /// The textures and blocks that `fill` reads. They stay as they are for the terrain's life.
    std::vector<ShaderResource> resources{};
};

struct FollowOptions {
    /// In world units.
    double radius = 128;
    /// Leaves out the chunks beyond this part of the world. Its sides may be infinite.
    std::optional<Bounds> within{};

    bool operator==(const FollowOptions&) const = default;
};

enum class TerrainState {
    current,       ///< Every loaded chunk is drawn from its present samples.
    pending,       ///< Chunks are loading, or the GPU has not reported on their meshes yet.
    over_capacity, ///< A chunk lacked room, so all kept their meshes. A later update catches up.
    too_large,     ///< The samples or meshes exceed the device. Drop some chunks.
};

struct TerrainStatus {
    TerrainState state = TerrainState::current;
    /// The chunks that have got another mesh, or lost theirs, since the previous status.
    std::vector<Int3> changed{};
    std::size_t loaded_chunks = 0;
    /// The loaded chunks that are not yet known to be drawn from their present samples.
    std::size_t dirty_chunks = 0;
    /// Of the meshes in the buffers, as last reported.
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    /// GPU memory held for the samples, for the meshes, and for the work on both.
    std::size_t sample_bytes = 0;
    std::size_t mesh_bytes = 0;
    std::size_t working_bytes = 0;
};

struct TerrainChunk {
    Int3 index{};
    /// The samples that it owns.
    Region samples{};
    /// In world space. Its mesh stays within them, whatever the edits.
    Bounds bounds{};
    /// Which of the terrain's draw commands is its own, for as long as it stays loaded. Empty while
    /// it has nothing to draw.
    std::optional<int> command{};
    bool loaded = false;
    /// Whether its samples may differ from the fill's, so that they are worth saving. After an edit
    /// that holds until `finish` or a later update has found otherwise.
    bool edited = false;
};

/// A point in grid space, split so that a shader can subtract it without losing precision.
struct GridPoint {
    Int3 sample{};
    Float3 fraction{};
};

/// In world space.
struct Ray {
    Double3 origin{};
    /// Of any length but zero.
    Double3 direction{0, 0, -1};
    double max_distance = std::numeric_limits<double>::infinity();
};

/// In world space.
struct RayHit {
    Double3 position{};
    Float3 normal{};
    double distance = 0;
    Int3 chunk{};
    /// In a World: the level of detail that `chunk` counts in, and the material there.
    int level = 0;
    std::uint8_t material = 0;
};

/// An endless field of samples that can be edited, and the meshes of its loaded chunks, all on the
/// GPU. A sample's position in the world is its position in the grid times the spacing. The chunk
/// with index `i` starts at sample `i * chunk_size`. Only `finish` waits for the GPU.
class Terrain {
public:
    /// A chunk's samples, and cells, along each axis.
    static constexpr int chunk_size = 32;

    /// Nothing is loaded at first. Errors in the fill give its own line numbers.
    explicit Terrain(const Context& context, const TerrainOptions& options = {});
    Terrain(Terrain&& other) noexcept;
    Terrain& operator=(Terrain&& other) noexcept;
    ~Terrain();

    /// Has the coming updates mesh a chunk, unless it is loaded already.
    void load(const Int3& chunk);
    /// Stops drawing a chunk. If it is edited its samples stay, until `revert`.
    void drop(const Int3& chunk);
    /// Loads the chunks around a point in the world, nearest first, and drops all that are well
    /// beyond. Costs nothing while the point stays in one chunk, so call it in every frame.
    void follow(const Double3& point, const FollowOptions& options = {});

    /// Changes the samples, loaded or not. The meshes change in the next update.
    void edit(const Brush& brush, const EditOptions& options = {});
    /// The samples that an edit with this brush may change: what to save for undoing it.
    Region reach(const Brush& brush) const;

    /// Starts a copy of any box of samples, as `float32` in their place in the world.
    Pending<Volume> read_samples(const Region& region);
    /// An edit that replaces the box at grid position `origin` with unscaled `float32` samples.
    void write_samples(const Int3& origin, const Volume& samples);
    /// Discards the edits of a chunk, whose samples become those of the fill again.
    void revert(const Int3& chunk);

    /// Meshes all dirty chunks in one batch, and issues the barriers for drawing. Either all of
    /// them get their new meshes or none does. Call it once a frame.
    TerrainStatus update();
    /// Updates, and waits, until the state is `current`. Throws if the meshes exceed the device.
    TerrainStatus finish();

    /// One command for each chunk, and some empty ones. Ask again after each update.
    MeshBuffers buffers() const;
    /// The model matrix, from grid space to the world.
    Affine to_world() const;
    /// Where a point of the world, such as the camera, is in the grid.
    GridPoint locate(const Double3& point) const;
    /// All that are loaded or edited, ordered by index.
    std::vector<TerrainChunk> chunks() const;

    /// Starts a copy of a chunk's mesh as the updates so far leave it: empty if it is not loaded.
    Pending<Mesh> read_mesh(const Int3& chunk) const;
    /// Starts a search for the first triangle on a ray, in the meshes as the updates so far leave
    /// them. A triangle is hit from either side.
    Pending<std::optional<RayHit>> cast_ray(const Ray& ray);

private:
    friend detail::Access;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
