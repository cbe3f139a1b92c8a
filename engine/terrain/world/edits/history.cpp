#include "engine/terrain/world/edits/history.hpp"

#include <utility>

namespace isomarch::terrain {

void History::note_edit(std::span<const ChunkKey> pages,
                        const std::function<const Bytes&(const ChunkKey&)>& bytes_of,
                        ChunkSet dependents) {
    undone_.clear();
    if (next_edit_ == NextEdit::is_not_noted)
        return;
    if (std::exchange(next_edit_, NextEdit::joins_step) == NextEdit::starts_step)
        done_.emplace_back();
    Step& step = done_.back();
    for (const ChunkKey& page : pages)
        if (!step.pages.contains(page)) {
            step.pages[page].before = bytes_of(page);
            step.bytes += bytes_of(page).size();
        }
    step.dependents.merge(dependents);
    trim();
}

void History::note_result(const ChunkKey& page, const Bytes& bytes) {
    if (next_edit_ != NextEdit::joins_step)
        return;
    Bytes& after = done_.back().pages.at(page).after;
    done_.back().bytes += bytes.size() - after.size();
    after = bytes;
}

void History::trim() {
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    constexpr std::size_t bytes_per_entry = 64;
    const auto size_of = [&](const Step& step) {
        return step.bytes + bytes_per_entry * (step.pages.size() + step.dependents.size());
    };
    std::size_t bytes = 0;
    for (const Step& step : done_)
        bytes += size_of(step);
    for (; bytes > most_bytes; done_.pop_front())
        bytes -= size_of(done_.front());
    if (done_.empty())
        next_edit_ = NextEdit::is_not_noted;
}

const History::Step* History::next(Way way) const {
    return can_go(way) ? &(way == Way::back ? done_ : undone_).back() : nullptr;
}

void History::pass(Way way) {
    std::deque<Step>& from = way == Way::back ? done_ : undone_;
    (way == Way::back ? undone_ : done_).push_back(std::move(from.back()));
    from.pop_back();
    next_edit_ = NextEdit::starts_step;
}

} // namespace isomarch::terrain
