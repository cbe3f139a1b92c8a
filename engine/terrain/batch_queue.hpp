#pragma once

#include "compute/gpu/readback.hpp"
#include "compute/march/common/layout.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace isomarch::terrain {

/// The runs of the pipeline that the GPU has not reported on.
class BatchQueue {
public:
    using Issue = std::function<void(const gpu::BufferRange& reports)>;
    using Receive =
        std::function<void(std::uint64_t serial, glm::ivec3 chunk, const march::Report& report)>;

    explicit BatchQueue(gpu::Device& device)
        : pool_(device, "chunk reports", most_batches * least_bytes) {}

    /// If the queue is full, the new batch takes the place of the newest, whose reports are lost.
    void submit(std::uint64_t serial, std::vector<glm::ivec3> chunks, const Issue& issue);
    /// Hands over the reports that have arrived, oldest first.
    void poll(const Receive& receive);
    void wait() const;

    bool is_full() const { return batches_.size() == most_batches; }
    bool is_empty() const { return batches_.empty(); }

private:
    static constexpr std::size_t most_batches = 4;
    /// Batches of up to 512 chunks take slots of one size.
    static constexpr std::size_t least_bytes = 16384;

    struct Batch {
        std::uint64_t serial;
        std::vector<glm::ivec3> chunks;
        gpu::Readback reports;
    };

    gpu::ReadbackPool pool_;
    std::deque<Batch> batches_;
};

} // namespace isomarch::terrain
