#include "engine/terrain/samples/review.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

constexpr std::size_t chunk_bytes = samples_per_chunk * sizeof(uint);

} // namespace

Review::Review(gpu::Device& device, SampleStore& store, std::size_t batch, std::size_t patience)
    : store_(store),
      words_(device, "differences",
             std::min(batch, device.limits.storage_block_bytes / chunk_bytes) * chunk_bytes),
      edit_counts_(patience) {}

void Review::poll(const Receive& receive) {
    if (in_flight_.empty() || !words_.has_arrived())
        return;
    for (std::size_t number = 0; number < in_flight_.size(); ++number) {
        const ChunkKey& chunk = in_flight_[number];
        const auto found = store_.unreviewed().find(chunk);
        if (found == store_.unreviewed().end() || found->second > reviewed_edits_)
            continue;
        std::span differences = words_.get<uint>(number * chunk_bytes, samples_per_chunk);
        if (std::ranges::all_of(differences, [](uint word) { return word == piece_unedited_word; }))
            differences = {};
        if (receive)
            receive(chunk, differences);
        store_.settle(chunk, !differences.empty());
    }
    in_flight_.clear();
}

void Review::update(bool is_patient) {
    edit_counts_.push_back(store_.edit_count());
    const std::uint64_t latest_edit = is_patient ? edit_counts_.front() : edit_counts_.back();
    edit_counts_.pop_front();
    if (!in_flight_.empty())
        return;
    std::vector<ChunkKey> batch;
    for (const auto& [chunk, edit] : store_.unreviewed())
        if (edit <= latest_edit && batch.size() * chunk_bytes < bytes())
            batch.push_back(chunk);
    if (batch.empty())
        return;
    store_.list_differences(batch, words_.range());
    words_.send();
    in_flight_ = std::move(batch);
    reviewed_edits_ = store_.edit_count();
}

void Review::wait() const {
    if (!in_flight_.empty())
        words_.wait();
}

} // namespace isomarch::terrain
