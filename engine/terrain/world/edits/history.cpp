#include "engine/terrain/world/edits/history.hpp"

namespace isomarch::terrain {

History::Step* History::step_for_edit() {
    undone_.clear();
    if (next_edit_ == NextEdit::is_not_noted)
        return nullptr;
    if (std::exchange(next_edit_, NextEdit::joins_step) == NextEdit::starts_step)
        done_.emplace_back();
    return &done_.back();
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

History::Step* History::next(Way way) {
    return can_go(way) ? &(way == Way::back ? done_ : undone_).back() : nullptr;
}

void History::pass(Way way) {
    std::deque<Step>& from = way == Way::back ? done_ : undone_;
    (way == Way::back ? undone_ : done_).push_back(std::move(from.back()));
    from.pop_back();
    next_edit_ = NextEdit::starts_step;
}

} // namespace isomarch::terrain
