#include "engine/terrain/batch_queue.hpp"

#include <algorithm>
#include <bit>

namespace isomarch::terrain {

void BatchQueue::submit(std::uint64_t serial, std::vector<glm::ivec3> chunks, const Issue& issue) {
    if (is_full())
        batches_.pop_back();
    const std::size_t slot = is_empty() ? 0 : (batches_.back().slot + 1) % most_batches;
    constexpr std::size_t least_bytes = 16384;
    const std::size_t bytes = chunks.size() * sizeof(march::Report);
    gl::reserve(reports_[slot], *device_, "chunk reports",
                std::max(std::bit_ceil(bytes), least_bytes), gl::BufferUse::readback);
    issue(reports_[slot].range(0, bytes));
    batches_.push_back({serial, std::move(chunks), slot, gl::Fence(*device_)});
}

void BatchQueue::poll(const Receive& receive) {
    for (; !is_empty() && batches_.front().fence.passed(); batches_.pop_front()) {
        const Batch& batch = batches_.front();
        const auto reports = reports_[batch.slot].mapped<march::Report>(0, batch.chunks.size());
        for (std::size_t box = 0; box < reports.size(); ++box)
            receive(batch.serial, batch.chunks[box], reports[box]);
    }
}

void BatchQueue::wait() const {
    if (!is_empty())
        batches_.back().fence.wait();
}

} // namespace isomarch::terrain
