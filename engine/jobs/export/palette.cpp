#include "engine/jobs/export/palette.hpp"

#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace isomarch::jobs {
namespace {

constexpr int most_tries = 32;
constexpr float clear_distance = 0.4F;

/// Irrational steps through hue, saturation and brightness never come back to the same place.
ColorBytes candidate(int number) {
    const glm::dvec3 place = glm::fract(glm::dvec3(0.03, 0.5, 0.9) +
                                        double(number) * glm::dvec3(0.618034, 0.414214, 0.732051));
    const glm::dvec3 turns = glm::fract(place.x + glm::dvec3(1, 2.0 / 3, 1.0 / 3));
    const glm::dvec3 hue = glm::clamp(glm::abs(6.0 * turns - 3.0) - 1.0, 0.0, 1.0);
    const glm::dvec3 color =
        (0.62 + 0.36 * place.z) * glm::mix(glm::dvec3(1), hue, 0.4 + 0.4 * place.y);
    return to_color_bytes(to_array(glm::vec3(color)));
}

float least_distance(const ColorBytes& color, std::span<const ColorBytes> others) {
    float least = clear_distance;
    for (const ColorBytes& other : others)
        least =
            std::min(least, glm::distance(to_glm(from_bytes(color)), to_glm(from_bytes(other))));
    return least;
}

} // namespace

ColorBytes Palette::next(std::span<const ColorBytes> neighbours) {
    ColorBytes best{};
    float best_distance = -1;
    for (int tries = 0; tries < most_tries && best_distance < clear_distance; ++tries) {
        const ColorBytes color = candidate(handed_out_++);
        if (const float distance = least_distance(color, neighbours); distance > best_distance) {
            best = color;
            best_distance = distance;
        }
    }
    return best;
}

} // namespace isomarch::jobs
