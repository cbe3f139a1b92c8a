#pragma once

#include "engine/terrain/world/edits/history.hpp"
#include "engine/terrain/world/loader.hpp"

#include <variant>

namespace isomarch::terrain {

/// Makes the host's changes to a world in their order, each once the pages that it touches are on
/// the GPU and a batch has room for the meshes that it changes, or nothing else to do.
class EditQueue {
public:
    struct Stroke {
        std::vector<PlacedBrush> levels;
        EditOptions options;
        std::uint64_t number;
    };
    struct Write {
        Block samples;
        std::vector<uint> words;
    };
    struct Checkpoint {};
    struct Save {
        std::shared_ptr<WorldStorage> other;
    };
    using Call = std::variant<Stroke, Write, Checkpoint, History::Way, Save>;

    EditQueue(Editor& editor, Review& review, Archive& archive, Pager& pager, Loader& loader,
              const ChunkMeshes& meshes);

    void push(Call call) { calls_.push_back(std::move(call)); }
    /// If the device has no memory for a call, it throws and keeps the call.
    void update(bool may_edit);
    void wait() const;

    std::size_t waiting_count() const { return calls_.size(); }
    bool is_idle() const { return calls_.empty() && measuring_.empty(); }
    /// Whether the first call needs a batch to itself, which loads must then leave it.
    bool waits_for_batch() const { return waits_for_batch_; }
    bool has_unsaved_edits() const;
    std::uint64_t saves() const { return saves_; }
    const History& history() const { return history_; }
    /// In cells.
    std::vector<RemovedVolume> take_removed() { return std::exchange(removed_, {}); }

private:
    /// These return false if the call has to wait.
    bool run(Stroke& stroke);
    bool run(Write& write);
    bool run(Checkpoint checkpoint);
    bool run(History::Way way);
    bool run(Save& save);
    bool edit(std::span<const Block> blocks, const std::function<void()>& change);
    /// Opens the pages, and has the meshes made anew.
    bool begin_change(std::span<const ChunkKey> pages, std::span<const ChunkKey> changed);

    Editor& editor_;
    Review& review_;
    Archive& archive_;
    Pager& pager_;
    Loader& loader_;
    const ChunkMeshes& meshes_;

    std::deque<Call> calls_;
    bool may_edit_ = true;
    bool waits_for_batch_ = false;
    History history_;
    std::uint64_t changes_ = 0;
    std::uint64_t saved_changes_ = 0;
    std::uint64_t saves_ = 0;
    std::deque<std::pair<std::uint64_t, gpu::Readback>> measuring_;
    std::vector<RemovedVolume> removed_;
};

} // namespace isomarch::terrain
