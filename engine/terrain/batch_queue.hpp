#pragma once

#include "compute/gl/buffer.hpp"
#include "compute/gl/fence.hpp"
#include "compute/march/common/layout.hpp"

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

namespace isomarch::terrain {

/// The runs of the pipeline that the GPU has not reported on. It writes into mapped memory, and a
/// fence tells when the reports are there.
class BatchQueue {
public:
    using Issue = std::function<void(const gl::BufferRange& reports)>;
    using Receive =
        std::function<void(std::uint64_t serial, glm::ivec3 chunk, const march::Report& report)>;

    explicit BatchQueue(gl::Device& device) : device_(&device) {}

    /// If the queue is full, the new batch takes the place of the newest, whose reports are lost.
    void submit(std::uint64_t serial, std::vector<glm::ivec3> chunks, const Issue& issue);
    /// Hands over the reports that have arrived, oldest first.
    void poll(const Receive& receive);
    void wait() const;

    bool is_full() const { return batches_.size() == most_batches; }
    bool is_empty() const { return batches_.empty(); }

private:
    static constexpr std::size_t most_batches = 4;

    struct Batch {
        std::uint64_t serial;
        std::vector<glm::ivec3> chunks;
        std::size_t slot;
        gl::Fence fence;
    };

    gl::Device* device_;
    std::array<gl::Buffer, most_batches> reports_;
    std::deque<Batch> batches_;
};

} // namespace isomarch::terrain
