#pragma once

#include "engine/terrain/world/edits/stored_form.hpp"

#include <deque>
#include <functional>

namespace isomarch::terrain {

/// The steps that can be undone and redone. The oldest go when they take too much memory.
class History {
public:
    struct Versions {
        Bytes before;
        Bytes after;
    };
    /// The pages that it has changed, and the `dependents_of` its edits.
    struct Step {
        ChunkMap<Versions> pages{};
        ChunkSet dependents{};
        std::size_t bytes = 0;
    };
    enum class Way { back, forward };

    void checkpoint() { next_edit_ = NextEdit::starts_step; }
    /// Notes an edit that is about to be made, and later what it has made of a page.
    void note_edit(std::span<const ChunkKey> pages,
                   const std::function<const Bytes&(const ChunkKey&)>& bytes_of,
                   ChunkSet dependents);
    void note_result(const ChunkKey& page, const Bytes& bytes);

    /// Null if there is none.
    const Step* next(Way way) const;
    /// Once the world has its pages.
    void pass(Way way);
    bool can_go(Way way) const { return !(way == Way::back ? done_ : undone_).empty(); }

private:
    enum class NextEdit { is_not_noted, starts_step, joins_step };

    void trim();

    NextEdit next_edit_ = NextEdit::is_not_noted;
    std::deque<Step> done_;
    std::deque<Step> undone_;
};

} // namespace isomarch::terrain
