#include <isomarch/field.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/field/field_state.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>
#include <utility>

namespace isomarch {
namespace {

constexpr int probes_a_side = 48;
/// Beyond this a float holds no detail of a shape that was drawn in ordinary units.
constexpr double horizon = 1 << 17;
/// Each search starts from a box an eighth as wide as the last.
constexpr int searches = 9;
constexpr double least_margin = 1e-6;
constexpr int most_rounds = 40;

struct Span {
    glm::dvec3 lower;
    glm::dvec3 upper;

    glm::dvec3 size() const { return upper - lower; }
    Span grown(const glm::dvec3& by) const {
        return {glm::max(lower - by, -horizon), glm::min(upper + by, horizon)};
    }
    bool holds(const Span& other) const {
        return all(lessThanEqual(lower, other.lower)) && all(lessThanEqual(other.upper, upper));
    }
};

/// What a coarse grid of samples shows of the surface.
class Survey {
public:
    Survey(Field& probes, const FieldShader& shader, const Span& box, double level)
        : box_(box), step_(box.size() / double(probes_a_side)) {
        auto& state = detail::Access::state(probes);
        state.sample(sampler_of(shader),
                     {Affine::from_spacing(to_array(step_), to_array(box.lower + step_ / 2.0))});
        const gpu::Readback copy = state.read_back();
        for (glm::ivec3 at(0); at.z < probes_a_side; ++at.z)
            for (at.y = 0; at.y < probes_a_side; ++at.y)
                for (at.x = 0; at.x < probes_a_side; ++at.x)
                    take(copy.get<float>(), at, level);
    }

    bool is_empty() const { return first_.x > last_.x; }
    /// Whether the samples cross the level, rather than only come near it.
    bool has_crossing() const { return has_below_ && has_above_; }
    /// Where the surface may be. It reaches well beyond the box where the surface may too.
    Span next_box() const {
        const glm::bvec3 leaves_below = glm::equal(first_, glm::ivec3(0));
        const glm::bvec3 leaves_above = glm::equal(last_, glm::ivec3(probes_a_side - 1));
        const glm::dvec3 lower = glm::mix(box_.lower + glm::dvec3(first_) * step_,
                                          box_.lower - box_.size(), leaves_below);
        const glm::dvec3 upper = glm::mix(box_.lower + glm::dvec3(last_ + 1) * step_,
                                          box_.upper + box_.size(), leaves_above);
        return Span{lower, upper}.grown(glm::max(1.5 * step_, least_margin));
    }

private:
    /// The surface may pass by a sample if the level is nearer than the function changes in a step.
    void take(std::span<const float> samples, glm::ivec3 at, double level) {
        const auto height_at = [&](glm::ivec3 p) {
            p = glm::clamp(p, 0, probes_a_side - 1);
            return samples[(p.z * probes_a_side + p.y) * probes_a_side + p.x] - level;
        };
        const double height = height_at(at);
        (height < 0 ? has_below_ : has_above_) = true;
        double change = 0;
        bool is_crossed = false;
        for (int axis = 0; axis < 3; ++axis) {
            double steepest = 0;
            for (const int way : {-1, 1}) {
                glm::ivec3 next = at;
                next[axis] += way;
                is_crossed = is_crossed || (height_at(next) < 0) != (height < 0);
                if (const double rise = std::abs(height_at(next) - height); std::isfinite(rise))
                    steepest = std::max(steepest, rise);
            }
            change += steepest;
        }
        if (is_crossed || std::abs(height) < change / 2) {
            first_ = glm::min(first_, at);
            last_ = glm::max(last_, at);
        }
    }

    Span box_;
    glm::dvec3 step_;
    glm::ivec3 first_{probes_a_side};
    glm::ivec3 last_{-1};
    bool has_below_ = false;
    bool has_above_ = false;
};

struct Finding {
    Span box;
    bool has_crossing = false;
};

std::string endless_axes(const Span& box) {
    std::string names;
    for (int axis = 0; axis < 3; ++axis)
        if (box.lower[axis] <= -horizon || box.upper[axis] >= horizon)
            (names += names.empty() ? "" : ", ") += "xyz"[axis];
    return names;
}

/// Probes can fall in step with a pattern and miss most of it, so a box is tried by wider ones.
std::optional<Span> more_around(Field& probes, const FieldShader& shader, const Span& box,
                                double level) {
    for (const double widening : {0.37, 1.61}) {
        const Span wider = box.grown(widening * box.size());
        const Survey survey(probes, shader, wider, level);
        if (!survey.is_empty() && !box.grown(wider.size() / 10.0).holds(survey.next_box()))
            return survey.next_box();
    }
    return std::nullopt;
}

/// Fits the box to the surface until it stays as it is. Empty if the surface is lost on the way.
std::optional<Finding> close_in(Field& probes, const FieldShader& shader, Span box, double level) {
    bool has_crossing = false;
    std::optional<Span> settled;
    for (int round = 0; round < most_rounds; ++round) {
        const Survey survey(probes, shader, box, level);
        if (survey.is_empty())
            return std::nullopt;
        has_crossing = has_crossing || survey.has_crossing();
        const Span last = std::exchange(box, survey.next_box());
        const glm::dvec3 moved = abs(box.lower - last.lower) + abs(box.upper - last.upper);
        if (any(greaterThan(moved, 0.1 * last.size())))
            continue;
        // Coarser probes see a thin shape as thicker. If they saw no more, the box has come back.
        const bool is_back = settled && settled->grown(0.1 * settled->size()).holds(box);
        const auto more = is_back ? std::nullopt : more_around(probes, shader, box, level);
        if (!more)
            return Finding{box, has_crossing};
        settled = box;
        box = *more;
    }
    // A box that never settles has met a pattern, unless it is known which way the shape goes on.
    return Finding{endless_axes(box).empty() ? box.grown(glm::dvec3(2 * horizon)) : box,
                   has_crossing};
}

/// Outward, to numbers that are short to write.
Bounds rounded(const Span& box) {
    Bounds bounds;
    for (int axis = 0; axis < 3; ++axis) {
        const double per_unit = std::pow(10.0, std::ceil(std::log10(50 / box.size()[axis])));
        bounds.lower[axis] = std::floor(box.lower[axis] * per_unit) / per_unit;
        bounds.upper[axis] = std::ceil(box.upper[axis] * per_unit) / per_unit;
    }
    return bounds;
}

} // namespace

Bounds find_bounds(const FieldShader& shader, double level) {
    if (!std::isfinite(level))
        fail(ErrorCode::invalid_argument, "the level must be finite, not {}", level);
    auto probes = detail::Access::make<Field>(
        sampler_of(shader)->context,
        VolumeInfo{.grid = {{probes_a_side, probes_a_side, probes_a_side}}});
    // From afar, a distance shows all parts of a shape. Other functions show it only from nearby.
    std::optional<Span> near_miss;
    for (int search = 0; search < searches; ++search) {
        const double reach = horizon / std::pow(8, search);
        const auto found = close_in(probes, shader, {glm::dvec3(-reach), glm::dvec3(reach)}, level);
        if (!found)
            continue;
        const std::string endless = endless_axes(found->box);
        if (found->has_crossing && !endless.empty())
            fail(ErrorCode::bad_data,
                 "the shape does not end along {}, so no box holds it; choose a part with "
                 "`InputOptions::bounds`",
                 endless);
        if (found->has_crossing)
            return rounded(found->box);
        if (endless.empty() && !near_miss)
            near_miss = found->box;
    }
    if (!near_miss)
        fail(ErrorCode::bad_data, "no surface at the level {} was found within {} of the origin",
             level, horizon);
    return rounded(*near_miss); // A shell may be too thin for any probe to lie in it.
}

} // namespace isomarch
