#include "engine/terrain/world/edits/pager.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

constexpr int installs_per_update = 8;
/// Beyond this many calls that the storage has not answered, edits wait for it.
constexpr std::size_t longest_backlog = 256;

} // namespace

Pager::Pager(SampleStore& store, Editor& editor, Review& review, Archive& archive,
             std::size_t capacity, int top_level)
    : store_(store), editor_(editor), review_(review), archive_(archive),
      capacity_(std::max(capacity, store.atlas().capacity())) {
    for (const ChunkKey& page : archive.list(top_level))
        pages_.insert(page);
}

void Pager::begin_update() {
    ++update_;
    wanted_count_ = 0;
    lacks_room_ = false;
    archive_.poll();
    review_.poll([&](const ChunkKey& page, std::span<const uint> differences) {
        Bytes bytes = encode(differences);
        on_review(page, bytes);
        write_back(page, std::move(bytes));
    });
    for (int count = 0; count < installs_per_update && !arrived_.empty() && make_room(1); ++count) {
        auto& [page, contents] = arrived_.front();
        install(page, contents.differences);
        present_[page] = {std::move(contents.bytes), update_};
        arriving_.erase(page);
        arrived_.pop_front();
    }
}

void Pager::end_update(bool is_patient) {
    if (archive_.backlog() < longest_backlog)
        review_.update(is_patient && !lacks_room_);
}

const Error* Pager::damage_of(const ChunkKey& chunk) const {
    const auto found = damaged_.find(chunk);
    return found == damaged_.end() ? nullptr : &found->second;
}

void Pager::send_for(const ChunkKey& page) {
    archive_.read(
        page,
        [this, page](Archive::Page contents) { arrived_.emplace_back(page, std::move(contents)); },
        [this, page](const Error& error) {
            arriving_.erase(page); // So that it is asked for again.
            if (error.code() == ErrorCode::bad_data) {
                pages_.erase(page);
                damaged_.emplace(page, error);
            }
        });
}

bool Pager::want(std::span<const ChunkKey> chunks) {
    const auto note = [&](std::uint64_t& wanted_at) {
        wanted_count_ += int(std::exchange(wanted_at, update_) != update_);
    };
    bool has_all = true;
    for (const ChunkKey& chunk : chunks) {
        if (const auto found = present_.find(chunk); found != present_.end()) {
            note(found->second.wanted_at);
        } else if (pages_.contains(chunk)) {
            has_all = false;
            const auto [entry, is_new] = arriving_.try_emplace(chunk);
            note(entry->second);
            if (is_new)
                send_for(chunk);
        }
    }
    return has_all;
}

bool Pager::want_for_now(std::span<const ChunkKey> pages) {
    if (!pages.empty())
        wanted_for_now_at_ = update_;
    return want(pages);
}

bool Pager::is_crowded() const {
    constexpr std::size_t most_for_one_mesh = 27 + 8;
    return lacks_room_ || wanted_count_ + most_for_one_mesh > capacity_ / 2;
}

bool Pager::open(std::span<const ChunkKey> chunks) {
    if (!make_room(std::ranges::count_if(
            chunks, [&](const ChunkKey& chunk) { return !present_.contains(chunk); })))
        return false;
    for (const ChunkKey& chunk : chunks) {
        pages_.insert(chunk);
        present_[chunk].wanted_at = update_;
    }
    return true;
}

bool Pager::make_room(std::size_t count) {
    if (present_.size() + count <= capacity_)
        return true;
    std::vector<std::pair<std::uint64_t, ChunkKey>> idle;
    for (const auto& [page, present] : present_)
        if (present.wanted_at + 1 < update_ && !store_.unreviewed().contains(page))
            idle.emplace_back(present.wanted_at, page);
    std::ranges::sort(idle, std::greater(), [](const auto& entry) { return entry.first; });
    // With some to spare, so that the next few need no search.
    for (; !idle.empty() && present_.size() + count + installs_per_update > capacity_;
         idle.pop_back()) {
        store_.revert(idle.back().second);
        present_.erase(idle.back().second);
    }
    const bool waits = present_.size() + count > capacity_ &&
                       (!review_.is_done() || wanted_for_now_at_ + 1 >= update_);
    lacks_room_ = lacks_room_ || waits;
    return !waits;
}

void Pager::write_back(const ChunkKey& page, Bytes bytes) {
    if (bytes != present_.at(page).bytes)
        archive_.write(page, bytes);
    if (bytes.empty()) {
        present_.erase(page);
        pages_.erase(page);
    } else {
        present_.at(page).bytes = std::move(bytes);
    }
}

void Pager::install(const ChunkKey& page, std::span<const uint> differences) {
    editor_.write(owned_samples(page), differences.data(), true);
    store_.settle(page, true);
}

void Pager::replace(const ChunkKey& page, const Bytes& bytes) {
    const auto found = present_.find(page);
    const bool stays =
        found != present_.end() && found->second.wanted_at + 1 >= update_ && !bytes.empty();
    store_.revert(page);
    if (const auto differences = stays ? decode(bytes) : std::nullopt) {
        install(page, *differences);
        found->second.bytes = bytes;
    } else {
        present_.erase(page);
    }
    archive_.write(page, bytes);
    if (bytes.empty())
        pages_.erase(page);
    else
        pages_.insert(page);
}

void Pager::shrink() {
    if (store_.atlas().capacity() <= capacity_)
        return;
    store_.clear(capacity_);
    present_.clear();
}

} // namespace isomarch::terrain
