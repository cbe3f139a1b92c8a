#include "engine/terrain/meshes/batch_queue.hpp"

#include "compute/base/pieces.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

/// Each part's reports start where a device can bind them.
std::size_t report_offset(std::size_t number, std::size_t part_size) {
    const std::size_t part_bytes =
        pieces_covering(part_size * sizeof(march::Report), gpu::range_alignment) *
        gpu::range_alignment;
    return number / part_size * part_bytes + number % part_size * sizeof(march::Report);
}

} // namespace

void BatchQueue::submit(std::uint64_t serial, std::vector<ChunkKey> chunks, std::size_t part_size,
                        const Issue& issue) {
    if (is_full())
        batches_.pop_back();
    gpu::Readback reports =
        pool_.take(std::max(report_offset(chunks.size(), part_size), least_bytes));
    for (std::size_t first = 0; first < chunks.size(); first += part_size) {
        const std::size_t count = std::min(part_size, chunks.size() - first);
        issue(std::span(chunks).subspan(first, count),
              reports.range().part(report_offset(first, part_size), count * sizeof(march::Report)));
    }
    reports.send();
    batches_.push_back({serial, std::move(chunks), part_size, std::move(reports)});
}

void BatchQueue::poll(const Receive& receive) {
    for (; !is_empty() && batches_.front().reports.has_arrived(); batches_.pop_front()) {
        const Batch& batch = batches_.front();
        const std::span<const std::byte> bytes = batch.reports.get<std::byte>();
        for (std::size_t number = 0; number < batch.chunks.size(); ++number)
            receive(batch.serial, batch.chunks[number],
                    reinterpret_cast<const march::Report&>(
                        bytes[report_offset(number, batch.part_size)]));
    }
}

void BatchQueue::wait() const {
    if (!is_empty())
        batches_.back().reports.wait();
}

} // namespace isomarch::terrain
