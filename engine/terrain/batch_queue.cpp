#include "engine/terrain/batch_queue.hpp"

#include <algorithm>

namespace isomarch::terrain {

void BatchQueue::submit(std::uint64_t serial, std::vector<glm::ivec3> chunks, const Issue& issue) {
    if (is_full())
        batches_.pop_back();
    const std::size_t bytes = chunks.size() * sizeof(march::Report);
    gpu::Readback reports = pool_.take(std::max(bytes, least_bytes));
    issue(reports.range().part(0, bytes));
    reports.send();
    batches_.push_back({serial, std::move(chunks), std::move(reports)});
}

void BatchQueue::poll(const Receive& receive) {
    for (; !is_empty() && batches_.front().reports.has_arrived(); batches_.pop_front()) {
        const Batch& batch = batches_.front();
        const auto reports = batch.reports.get<march::Report>(0, batch.chunks.size());
        for (std::size_t box = 0; box < reports.size(); ++box)
            receive(batch.serial, batch.chunks[box], reports[box]);
    }
}

void BatchQueue::wait() const {
    if (!is_empty())
        batches_.back().reports.wait();
}

} // namespace isomarch::terrain
