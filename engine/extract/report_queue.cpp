#include "engine/extract/report_queue.hpp"

#include <algorithm>
#include <ranges>

namespace isomarch {
namespace {

constexpr std::size_t most_pending = 64;
/// A read-back may still be due to copy a slot while as many later extractions are under way.
constexpr std::size_t slot_count = 2 * most_pending + 1;
/// A report that happens to hold this word arrives only by a fence.
constexpr GLuint blank = 0xfffffffe;

} // namespace

ReportQueue::ReportQueue(gl::Device& device)
    : device_(&device),
      slots_(device, "reports", slot_count * gl::range_alignment, gl::BufferUse::readback) {
    latest_.committed = 1; // The empty mesh that a surface starts with.
}

bool ReportQueue::is_full() const {
    return pending_.size() == most_pending;
}

std::span<GLuint> ReportQueue::words_of(std::size_t slot) const {
    return slots_.mapped<GLuint>(slot * gl::range_alignment,
                                 sizeof(march::Report) / sizeof(GLuint));
}

gl::BufferRange ReportQueue::range_of(std::size_t slot) const {
    return slots_.range(slot * gl::range_alignment, sizeof(march::Report));
}

gl::BufferRange ReportQueue::next_slot() const {
    // With too many under way, the new report replaces the newest, which it makes obsolete anyway.
    if (is_full())
        return range_of(pending_.back().slot);
    std::ranges::fill(words_of(unused_slot_), blank);
    return range_of(unused_slot_);
}

std::vector<UnsettledMesh> ReportQueue::unsettled() const {
    std::vector<UnsettledMesh> meshes;
    meshes.reserve(pending_.size());
    for (const Pending& extraction : pending_)
        meshes.push_back({range_of(extraction.slot), extraction.grid.to_world});
    return meshes;
}

void ReportQueue::submit(const Grid& grid) {
    if (is_full()) {
        pending_.back() = {pending_.back().slot, grid, true, gl::Fence(*device_)};
        return;
    }
    pending_.push_back({unused_slot_, grid, false});
    unused_slot_ = (unused_slot_ + 1) % slot_count;
}

std::size_t ReportQueue::count_arrived() const {
    const auto fenced =
        std::ranges::find_if(pending_ | std::views::reverse, [](const Pending& extraction) {
            return extraction.fence && extraction.fence->passed();
        });
    const auto missing =
        std::find_if(fenced.base(), pending_.end(), [&](const Pending& extraction) {
            return extraction.shares_slot ||
                   std::ranges::count(words_of(extraction.slot), blank) > 0;
        });
    return missing - pending_.begin();
}

void ReportQueue::poll() {
    for (std::size_t left = count_arrived(); left > 0; --left, pending_.pop_front()) {
        const Pending& arrived = pending_.front();
        latest_ = slots_.mapped<march::Report>(arrived.slot * gl::range_alignment, 1).front();
        if (latest_.committed != 0)
            drawn_grid_ = arrived.grid;
    }
}

void ReportQueue::request() {
    if (is_waiting() && !pending_.back().fence)
        pending_.back().fence.emplace(*device_);
    poll();
}

void ReportQueue::wait() {
    for (request(); is_waiting(); poll())
        pending_.back().fence->wait();
}

} // namespace isomarch
