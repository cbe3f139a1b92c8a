#pragma once

#include "compute/gpu/readback.hpp"
#include "engine/terrain/samples/sample_store.hpp"

#include <deque>
#include <functional>

namespace isomarch::terrain {

/// Finds out how edited chunks differ from the fill, without waiting, and lets go of those that do
/// not.
class Review {
public:
    /// A chunk's samples, with `piece_unedited_word` for those of the fill. Empty if all are.
    using Receive = std::function<void(const ChunkKey&, std::span<const uint> differences)>;

    /// It takes `batch` chunks at a time, once no edit has reached them for `patience` updates.
    Review(gpu::Device& device, SampleStore& store, std::size_t batch, std::size_t patience);

    void poll(const Receive& receive = {});
    void update(bool is_patient);
    void wait() const;

    bool is_done() const { return store_.unreviewed().empty(); }
    std::size_t bytes() const { return words_.range().size; }

private:
    SampleStore& store_;
    gpu::Readback words_;
    /// The store's count of edits at the latest updates, oldest first.
    std::deque<std::uint64_t> edit_counts_;
    std::vector<ChunkKey> in_flight_;
    std::uint64_t reviewed_edits_ = 0;
};

} // namespace isomarch::terrain
