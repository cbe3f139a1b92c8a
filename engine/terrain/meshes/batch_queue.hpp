#pragma once

#include "compute/gpu/readback.hpp"
#include "compute/march/common/layout.hpp"
#include "engine/terrain/space.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace isomarch::terrain {

/// The runs of the pipeline that the GPU has not reported on.
class BatchQueue {
public:
    using Issue =
        std::function<void(std::span<const ChunkKey> part, const gpu::BufferRange& reports)>;
    using Receive = std::function<void(std::uint64_t serial, const ChunkKey& chunk,
                                       const march::Report& report)>;

    explicit BatchQueue(gpu::Device& device)
        : pool_(device, "chunk reports", most_batches * least_bytes) {}

    /// Issues a batch in parts of at most `part_size` chunks. If the queue is full, it takes the
    /// place of the newest, whose reports are lost.
    void submit(std::uint64_t serial, std::vector<ChunkKey> chunks, std::size_t part_size,
                const Issue& issue);
    /// Hands over the reports that have arrived, oldest first.
    void poll(const Receive& receive);
    void wait() const;

    bool is_full() const { return batches_.size() == most_batches; }
    bool is_empty() const { return batches_.empty(); }

private:
    static constexpr std::size_t most_batches = 4;
    /// Batches of up to 800 chunks take slots of one size.
    static constexpr std::size_t least_bytes = 32768;

    struct Batch {
        std::uint64_t serial;
        std::vector<ChunkKey> chunks;
        std::size_t part_size;
        gpu::Readback reports;
    };

    gpu::ReadbackPool pool_;
    std::deque<Batch> batches_;
};

} // namespace isomarch::terrain
