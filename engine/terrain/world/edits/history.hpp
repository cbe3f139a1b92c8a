#pragma once

#include "engine/terrain/world/edits/stored_form.hpp"

#include <deque>

namespace isomarch::terrain {

/// The steps that can be undone and redone. The oldest go when they take too much memory.
class History {
public:
    /// The other version of each page that it has changed, and the `dependents_of` its edits.
    struct Step {
        ChunkMap<Bytes> pages{};
        ChunkSet dependents{};
        std::size_t bytes = 0;
    };
    enum class Way { back, forward };

    void checkpoint() { next_edit_ = NextEdit::starts_step; }
    /// Where an edit that is about to be made must be noted, if anywhere. Call `trim` afterwards.
    Step* step_for_edit();
    void trim();

    /// Null if there is none.
    Step* next(Way way);
    /// Once its pages have been exchanged with the world's.
    void pass(Way way);
    bool can_go(Way way) const { return !(way == Way::back ? done_ : undone_).empty(); }

private:
    enum class NextEdit { is_not_noted, starts_step, joins_step };

    NextEdit next_edit_ = NextEdit::is_not_noted;
    std::deque<Step> done_;
    std::deque<Step> undone_;
};

} // namespace isomarch::terrain
