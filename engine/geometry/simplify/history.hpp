#pragma once

#include "engine/geometry/simplify/pass.hpp"

namespace isomarch {

/// Makes the collapses of one block, and keeps them so that any can be undone.
class History {
public:
    struct Step {
        std::uint32_t kept;
        std::uint32_t gone;
        /// Its cost, as a rank that never falls from one step to the next.
        std::uint16_t level;
        std::uint8_t triangles_removed;
        bool is_undone;
        /// Where the merged vertex lies, from 0 at `kept` to 1 at `gone`.
        float along;
        Double3 kept_position;
        std::uint32_t earlier_at_kept;
        std::uint32_t earlier_at_gone;
        /// Where the corners of `gone` end, in a list of those of all steps.
        std::uint32_t corners_end;
    };

    explicit History(Pass& pass) : pass_(pass) {}

    const std::vector<Step>& steps() const { return steps_; }
    void reserve(std::size_t steps);
    void collapse(std::span<const Wing> wings, const glm::dvec3& target, int level);
    /// Undoes the latest step, and forgets it.
    void pop();
    /// Undoes the step of this number, after all that build on it. Adds the triangles that change.
    void undo(std::uint32_t number, std::vector<std::uint32_t>& changed);
    /// Blends the attributes of the vertices that stay merged.
    void merge_attributes() const;

private:
    std::span<const std::uint32_t> corners_of(std::uint32_t number) const;
    void reverse(std::uint32_t number);

    Pass& pass_;
    std::vector<Step> steps_;
    std::vector<std::uint32_t> corners_;
};

} // namespace isomarch
