#include "engine/extract/report_queue.hpp"

#include <algorithm>
#include <ranges>

namespace isomarch {
namespace {

/// One page serves until the GPU is half as many extractions behind.
constexpr std::size_t slots_per_page = 128;
/// A driver may hold back commands until there is a fence, and the slots would then grow for ever.
constexpr std::size_t most_without_fence = 48;
/// A report that happens to hold this word arrives only by a fence.
constexpr GLuint blank = 0xfffffffe;
constexpr std::size_t report_words = sizeof(march::Report) / sizeof(GLuint);

} // namespace

ReportQueue::ReportQueue(gl::Device& device) : device_(&device) {
    add_slots();
    latest_.committed = 1; // The empty mesh that a surface starts with.
}

void ReportQueue::add_slots() {
    const gl::Buffer& page = pages_.emplace_back(
        *device_, "reports", slots_per_page * gl::range_alignment, gl::BufferUse::readback);
    for (std::size_t offset = 0; offset < page.size(); offset += gl::range_alignment)
        free_slots_.push_front(
            {page.range(offset, sizeof(march::Report)), page.mapped<GLuint>(offset, report_words)});
}

gl::BufferRange ReportQueue::next_slot() {
    // A read-back may have copied a slot at any time while it was pending. The GPU is past that
    // copy once as many later reports have arrived as were ever pending.
    if (free_slots_.size() <= most_pending_)
        add_slots();
    std::ranges::fill(free_slots_.front().words, blank);
    return free_slots_.front().range;
}

std::vector<UnsettledMesh> ReportQueue::unsettled() const {
    std::vector<UnsettledMesh> meshes;
    meshes.reserve(pending_.size());
    for (const Pending& extraction : pending_)
        meshes.push_back({extraction.slot.range, extraction.grid.to_world});
    return meshes;
}

void ReportQueue::submit(const Grid& grid) {
    pending_.push_back({free_slots_.front(), grid});
    free_slots_.pop_front();
    most_pending_ = std::max(most_pending_, pending_.size());
    if (pending_.size() % most_without_fence == 0)
        pending_.back().fence.emplace(*device_);
}

std::size_t ReportQueue::count_arrived() const {
    const auto fenced =
        std::ranges::find_if(pending_ | std::views::reverse, [](const Pending& extraction) {
            return extraction.fence && extraction.fence->passed();
        });
    const auto missing = std::find_if(fenced.base(), pending_.end(), [](const Pending& extraction) {
        return std::ranges::count(extraction.slot.words, blank) > 0;
    });
    return missing - pending_.begin();
}

void ReportQueue::poll() {
    for (std::size_t left = count_arrived(); left > 0; --left, pending_.pop_front()) {
        const Pending& arrived = pending_.front();
        latest_ = *reinterpret_cast<const march::Report*>(arrived.slot.words.data());
        if (latest_.committed != 0)
            settled_grid_ = arrived.grid;
        free_slots_.push_back(arrived.slot);
    }
}

void ReportQueue::request() {
    if (is_waiting() && !pending_.back().fence)
        pending_.back().fence.emplace(*device_);
    poll();
}

void ReportQueue::wait() {
    for (request(); is_waiting(); poll())
        if (auto& fence = pending_.back().fence)
            fence->wait();
}

} // namespace isomarch
