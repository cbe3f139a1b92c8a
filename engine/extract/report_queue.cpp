#include "engine/extract/report_queue.hpp"

namespace isomarch {
namespace {

constexpr std::size_t slot_count = 64;

} // namespace

ReportQueue::ReportQueue(gl::Device& device)
    : device_(&device),
      slots_(device, "reports", slot_count * gl::range_alignment, gl::BufferUse::readback) {
    latest_.committed = 1; // The empty mesh that a surface starts with.
}

std::size_t ReportQueue::free_slot() const {
    if (pending_.empty())
        return 0;
    // With every slot taken, the new report replaces the newest, which it makes obsolete anyway.
    return pending_.size() == slot_count ? pending_.back().slot
                                         : (pending_.back().slot + 1) % slot_count;
}

gl::BufferRange ReportQueue::range_of(std::size_t slot) const {
    return slots_.range(slot * gl::range_alignment, sizeof(march::Report));
}

gl::BufferRange ReportQueue::next_slot() const {
    return range_of(free_slot());
}

std::vector<UnsettledMesh> ReportQueue::unsettled() const {
    std::vector<UnsettledMesh> meshes;
    meshes.reserve(pending_.size());
    for (const Pending& extraction : pending_)
        meshes.push_back({range_of(extraction.slot), extraction.grid.to_world});
    return meshes;
}

void ReportQueue::submit(const Grid& grid) {
    const std::size_t slot = free_slot();
    if (pending_.size() == slot_count)
        pending_.pop_back();
    pending_.push_back({slot, gl::Fence(*device_), grid});
}

void ReportQueue::poll() {
    for (; is_waiting() && pending_.front().fence.passed(); pending_.pop_front()) {
        const Pending& arrived = pending_.front();
        latest_ = slots_.mapped<march::Report>(arrived.slot * gl::range_alignment, 1).front();
        if (latest_.committed != 0)
            drawn_grid_ = arrived.grid;
    }
}

void ReportQueue::wait() {
    for (; is_waiting(); poll())
        pending_.back().fence.wait();
}

} // namespace isomarch
