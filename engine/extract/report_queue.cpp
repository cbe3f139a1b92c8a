#include "engine/extract/report_queue.hpp"

#include <utility>

namespace isomarch {
namespace {

/// One page serves until the GPU is this many extractions behind.
constexpr std::size_t reports_per_page = 128;
/// A driver may hold back commands until there is a fence, and the queue would then grow for ever.
constexpr std::size_t most_without_fence = 48;

} // namespace

ReportQueue::ReportQueue(gpu::Device& device)
    : device_(&device), pool_(device, "reports", reports_per_page * gpu::range_alignment) {
    pool_.take(sizeof(march::Report)); // So that the first extraction need not allocate.
    latest_.committed = 1;             // The empty mesh that a surface starts with.
}

void ReportQueue::submit(const Grid& grid,
                         const std::function<void(const gpu::BufferRange&)>& issue) {
    gpu::Readback report = pool_.take(sizeof(march::Report));
    report.watch();
    issue(report.range());
    pending_.push_back({std::move(report), grid});
    if (pending_.size() % most_without_fence == 0)
        send_all();
}

std::vector<UnsettledMesh> ReportQueue::unsettled() const {
    std::vector<UnsettledMesh> meshes;
    meshes.reserve(pending_.size());
    for (const Extraction& extraction : pending_)
        meshes.push_back({extraction.report, extraction.grid.to_world});
    return meshes;
}

void ReportQueue::send_all() {
    const gpu::SharedFence fence = device_->fence();
    for (auto next = pending_.rbegin(); next != pending_.rend() && !next->report.is_sent(); ++next)
        next->report.send(fence);
}

void ReportQueue::poll() {
    for (; is_waiting() && pending_.front().report.has_arrived(); pending_.pop_front()) {
        latest_ = pending_.front().report.get<march::Report>().front();
        if (latest_.committed != 0)
            settled_grid_ = pending_.front().grid;
    }
}

void ReportQueue::request() {
    if (is_waiting() && !pending_.back().report.is_sent())
        send_all();
    poll();
}

void ReportQueue::wait() {
    for (request(); is_waiting(); poll())
        pending_.front().report.wait();
}

} // namespace isomarch
