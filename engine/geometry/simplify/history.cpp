#include "engine/geometry/simplify/history.hpp"

#include <utility>

namespace isomarch {

std::span<const std::uint32_t> History::corners_of(std::uint32_t number) const {
    const std::uint32_t start = number > 1 ? steps_[number - 2].corners_end : 0;
    return std::span(corners_).subspan(start, steps_[number - 1].corners_end - start);
}

void History::reserve(std::size_t steps) {
    steps_.reserve(steps);
    corners_.reserve(6 * steps);
}

void History::collapse(std::span<const Wing> wings, const glm::dvec3& target, int level) {
    const std::uint32_t kept = wings.front().end;
    const std::uint32_t gone = wings.back().end;
    std::uint8_t removed = 0;
    for (const Wing& wing : wings)
        if (wing.end == gone) {
            corners_.push_back(wing.corner);
            removed += std::uint8_t(wing.on_edge);
        }
    std::vector<Double3>& positions = pass_.mesh.mesh().positions;
    const glm::dvec3 start = to_glm(positions[kept]);
    const glm::dvec3 edge = to_glm(positions[gone]) - start;
    const auto number = std::uint32_t(steps_.size() + 1);
    steps_.push_back({.kept = kept,
                      .gone = gone,
                      .level = std::uint16_t(level),
                      .triangles_removed = removed,
                      .is_undone = false,
                      .along = float(glm::dot(target - start, edge) / square_length(edge)),
                      .kept_position = std::exchange(positions[kept], to_array(target)),
                      .earlier_at_kept = std::exchange(pass_.last_step[kept], number),
                      .earlier_at_gone = std::exchange(pass_.last_step[gone], number),
                      .corners_end = std::uint32_t(corners_.size())});
    pass_.records[kept].quadric += pass_.records[gone].quadric;
    pass_.mesh.merge(kept, gone, corners_of(number));
}

void History::reverse(std::uint32_t number) {
    Step& step = steps_[number - 1];
    step.is_undone = true;
    pass_.mesh.split(step.gone, corners_of(number));
    pass_.mesh.mesh().positions[step.kept] = step.kept_position;
    pass_.records[step.kept].quadric -= pass_.records[step.gone].quadric;
    pass_.last_step[step.kept] = step.earlier_at_kept;
    pass_.last_step[step.gone] = step.earlier_at_gone;
}

void History::pop() {
    reverse(std::uint32_t(steps_.size()));
    steps_.pop_back();
}

void History::undo(std::uint32_t number, std::vector<std::uint32_t>& changed) {
    for (std::vector waiting{number}; !waiting.empty();) {
        const Step& step = steps_[waiting.back() - 1];
        std::uint32_t latest = pass_.last_step[step.kept];
        pass_.mesh.for_each_corner(step.kept, [&](std::uint32_t, const Edge& rim) {
            latest = std::max({latest, pass_.last_step[rim.from], pass_.last_step[rim.to]});
        });
        if (latest > waiting.back()) {
            waiting.push_back(latest);
            continue;
        }
        reverse(waiting.back());
        waiting.pop_back();
        for (const std::uint32_t end : {step.kept, step.gone})
            pass_.mesh.for_each_corner(
                end, [&](std::uint32_t corner, const Edge&) { changed.push_back(corner / 3); });
    }
}

void History::merge_attributes() const {
    for (MeshAttribute& attribute : pass_.mesh.mesh().attributes)
        for (const Step& step : steps_)
            for (std::size_t width = attribute.components, i = 0; i < width && !step.is_undone;
                 ++i) {
                float& own = attribute.values[step.kept * width + i];
                const float other = attribute.values[step.gone * width + i];
                if (attribute.blends && std::isfinite(own + other + step.along))
                    own = std::lerp(own, other, std::clamp(step.along, 0.0F, 1.0F));
                else if (step.along > 0.5F)
                    own = other;
            }
}

} // namespace isomarch
