#pragma once

#include "engine/terrain/world/loader.hpp"
#include "engine/terrain/world/octree.hpp"

namespace isomarch::terrain {

/// The meshes that are drawn. Those of the octree's next step are made unseen, and then all take
/// the place of the old ones at once.
class Picture {
public:
    Picture(const Extent& extent, Loader& loader, ChunkMeshes& meshes, const MeshPool& pool)
        : loader_(loader), meshes_(meshes), pool_(pool), tree_(extent) {}

    void follow(std::vector<Wish::View> views);
    /// Call when the pool may have more room than it had.
    void reconsider();
    /// These come before and after the update of the meshes.
    void plan();
    void show_if_ready();
    /// Frees some of the pool, and sees to it that less is asked of it. False if it has none.
    bool yield_room();

    /// Whether the step makes room for an edit or a collider, which no other edit may then join.
    bool is_making_room() const { return step_ && makes_room_; }
    bool is_settled() const { return !step_ && !needs_plan_ && retired_.empty(); }
    /// Changes with `shown`.
    std::uint64_t revision() const { return revision_; }
    /// The seams of each chunk.
    const ChunkMap<uint>& shown() const { return shown_; }
    const Octree& tree() const { return tree_; }
    const Wish& wish() const { return wish_; }

private:
    struct Change {
        ChunkKey chunk;
        /// Empty if it is no longer drawn.
        std::optional<uint> seams;

        std::optional<ChunkKey> mesh() const {
            return seams ? std::optional(ChunkKey{chunk.index, chunk.level, *seams}) : std::nullopt;
        }
    };

    bool is_full() const;
    void coarsen();
    /// Takes on the tree's step, if it changes anything.
    bool start_step(const Octree::Step& step);
    /// These two deal with that many chunks at most, so that a large step costs no frame much.
    void load_changes(std::size_t most);
    void release_retired(std::size_t most);
    void give_up_step();
    bool start_making_room();
    /// Shows nothing, and starts anew.
    void clear();

    Loader& loader_;
    ChunkMeshes& meshes_;
    const MeshPool& pool_;
    Octree tree_;
    ChunkMap<uint> shown_;
    std::uint64_t revision_ = 0;

    Wish wish_;
    std::vector<Wish::View> planned_views_;
    /// Detail rises again only away from here, or it would rise and fall for ever.
    std::vector<Wish::View> coarsened_views_;
    bool needs_plan_ = false;
    bool is_short_of_room_ = false;

    std::optional<Octree::Step> step_;
    bool makes_room_ = false;
    std::size_t step_size_ = 32;
    /// The chunks that the step may change, and those of which that is known.
    ChunkSet touched_;
    std::vector<Change> changes_;
    std::size_t ready_changes_ = 0;
    /// The meshes that the last step has replaced, and that are still loaded.
    std::vector<ChunkKey> retired_;
};

} // namespace isomarch::terrain
