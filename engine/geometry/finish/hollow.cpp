#include "engine/geometry/finish/hollow.hpp"

#include <isomarch/cpu.hpp>
#include <isomarch/distance_field.hpp>
#include <isomarch/sharpen.hpp>

#include "engine/geometry/mesh/joining.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/bvh.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

namespace isomarch {
namespace {

/// Marching cubes' triangles have a longest side of about this many steps.
constexpr double samples_per_edge = 1.3;
/// With these, no cell holds both sides of the wall, and a hole is round.
constexpr double steps_per_wall = 2;
constexpr double steps_per_diameter = 5;
constexpr double most_cavity_samples = 1 << 30;

FieldPoint negated(const FieldPoint& point) {
    return {-point.value, to_array(-to_glm(point.gradient))};
}

/// A cylinder with flat ends.
struct Bore {
    glm::dvec3 middle;
    glm::dvec3 axis;
    double half_length;
    double radius;

    FieldPoint at(const glm::dvec3& point) const {
        const double along = glm::dot(point - middle, axis);
        const glm::dvec3 across = point - middle - along * axis;
        return std::ranges::max(
            {FieldPoint{std::abs(along) - half_length, to_array(std::copysign(1.0, along) * axis)},
             FieldPoint{glm::length(across) - radius, to_array(glm::normalize(across))}},
            {}, &FieldPoint::value);
    }
};

/// How far a bore may go on from `start`, up to `reach`, before it runs into a wall of the surface.
double room_ahead(const Bvh& surface, const glm::dvec3& start, const glm::dvec3& way, double radius,
                  double reach) {
    const glm::dvec3 across =
        radius * glm::normalize(glm::cross(way, std::abs(way.x) < 0.5 ? glm::dvec3(1, 0, 0)
                                                                      : glm::dvec3(0, 1, 0)));
    const glm::dvec3 up = glm::cross(way, across);
    const auto faces_bore = [&](const Facet& facet) { return glm::dot(facet.normal(), way) < 0; };
    for (const glm::dvec3& aside : {glm::dvec3(0), across, -across, up, -up})
        if (const auto hits = surface.hits(start + aside, start + aside + reach * way, faces_bore);
            !hits.empty())
            reach *= hits.front();
    return reach;
}

/// It reaches beyond both surfaces, which may curve, but not into what lies beyond them.
Bore bore_for(const Drain& drain, const Bvh& outer, const Bvh& cavity, double step) {
    const glm::dvec3 outer_end = outer.nearest(to_glm(drain.place)).point;
    const glm::dvec3 inner_end = cavity.nearest(outer_end).point;
    const glm::dvec3 axis = glm::normalize(outer_end - inner_end);
    const auto [x, y, z] = drain.place;
    if (!outer.hits(inner_end, outer_end - step * axis).empty())
        fail(ErrorCode::invalid_argument,
             "there is no cavity behind the drain at {},{},{}; move it", x, y, z);
    if (drain.diameter > cavity.box().longest_side())
        fail(ErrorCode::invalid_argument, "a drain of {} is wider than the cavity", drain.diameter);

    const double radius = drain.diameter / 2;
    const auto beyond = [&](const Bvh& surface, const glm::dvec3& end, const glm::dvec3& way) {
        const double room = room_ahead(surface, end, way, radius, radius + 2 * step);
        return end + std::max(room - step, room / 2) * way;
    };
    const glm::dvec3 from = beyond(cavity, inner_end, -axis);
    const glm::dvec3 to = beyond(outer, outer_end, axis);
    return {(from + to) / 2.0, axis, glm::distance(from, to) / 2, radius};
}

class Hollower {
public:
    Hollower(const Mesh& mesh, const FinishOptions& options, double edge)
        : mesh_(mesh), options_(options),
          step_(std::min(edge / samples_per_edge, options.hollow / steps_per_wall)),
          probe_(mesh.crease_angle > 0 ? distance_probe(mesh) : nullptr) {
        for (const Drain& drain : options.drains)
            step_ = std::min(step_, drain.diameter / steps_per_diameter);
    }

    /// To the mesh, and exact near `level`.
    Volume distances(double level, const Stage& stage) const {
        Box box;
        for (const Double3& position : mesh_.positions)
            box.include(to_glm(position));
        const glm::dvec3 size = box.extent() / step_ + 4.0;
        if (size.x * size.y * size.z > most_cavity_samples)
            fail(ErrorCode::too_large,
                 "hollowing would take {:.0f} x {:.0f} x {:.0f} samples; make the wall thicker{}",
                 size.x, size.y, size.z, options_.drains.empty() ? "" : " or the drain wider");
        const DistanceFieldOptions sampling{.resolution =
                                                int(std::ceil(box.longest_side() / step_)) + 4,
                                            .offset = level,
                                            .progress = progress_of(stage)};
        return distance_field(mesh_, sampling);
    }

    Mesh cavity_in(const Volume& depths, const Stage& stage) const {
        return surface_of(depths, probe_, {.level = -options_.hollow, .inside = Side::above},
                          stage);
    }

    Mesh drained_wall(const Volume& depths, const Mesh& cavity, const Stage& stage) {
        const Bvh outer(facets_of(mesh_));
        const Bvh inner(facets_of(cavity));
        for (const Drain& drain : options_.drains)
            bores_.push_back(bore_for(drain, outer, inner, step_));

        const Volume heights = distances(0, stage.between(0, 0.8));
        SampleGrid<float> wall(depths.grid());
        for_each_index(wall.size().z, [&](int z) {
            for (glm::ivec3 at(0, 0, z); at.y < wall.size().y; ++at.y)
                for (at.x = 0; at.x < wall.size().x; ++at.x)
                    wall[at] =
                        float(wall_at(world_position(wall.grid(), at),
                                      {heights.value(to_array(at))}, {depths.value(to_array(at))})
                                  .value);
        });
        const FieldProbe probe = [&](std::span<const Double3> points, double step) {
            const std::vector<FieldPoint> found = probe_(points, step);
            return tabulated(found.size(), [&](std::size_t index) {
                return wall_at(to_glm(points[index]), found[index], found[index]);
            });
        };
        return surface_of(std::move(wall).to_volume(Side::below), probe, {}, stage.between(0.8, 1));
    }

private:
    static Progress progress_of(const Stage& stage) {
        return [&stage](std::string_view, double fraction) {
            stage.reach(fraction);
            return true;
        };
    }

    /// `height` and `depth` are the distance to the mesh, exact near it and near the cavity.
    FieldPoint wall_at(const glm::dvec3& point, const FieldPoint& height, FieldPoint depth) const {
        depth.value += options_.hollow;
        FieldPoint wall = std::ranges::max(height, negated(depth), {}, &FieldPoint::value);
        for (const Bore& bore : bores_)
            wall = std::ranges::max(wall, negated(bore.at(point)), {}, &FieldPoint::value);
        return wall;
    }

    Mesh surface_of(const Volume& samples, const FieldProbe& probe, const ExtractOptions& choice,
                    const Stage& stage) const {
        Mesh surface = extract_on_cpu(samples, choice);
        return probe_
                   ? sharpen(std::move(surface), probe, samples.grid(), choice, progress_of(stage))
                   : surface;
    }

    const Mesh& mesh_;
    const FinishOptions& options_;
    double step_;
    /// Set if the mesh has creases, which the new surfaces then get too.
    FieldProbe probe_;
    std::vector<Bore> bores_;
};

} // namespace

bool hollow_out(Mesh& mesh, const FinishOptions& options, double edge) {
    if (!border_edges(mesh).empty())
        fail(ErrorCode::invalid_argument, "the surface is open, so it has no inside to hollow out; "
                                          "it needs a cap, and no mask or skipped samples");
    const Stage stage{options.progress, "hollowing"};
    stage.reach(0);
    const double share = options.drains.empty() ? 1 : 0.5;
    Hollower hollower(mesh, options, edge);
    const Volume depths = hollower.distances(-options.hollow, stage.between(0, 0.8 * share));
    const Mesh cavity = hollower.cavity_in(depths, stage.between(0.8 * share, share));
    if (cavity.triangles.empty() || options.drains.empty())
        append(mesh, cavity);
    else
        mesh = hollower.drained_wall(depths, cavity, stage.between(share, 1));
    stage.reach(1);
    return !cavity.triangles.empty();
}

} // namespace isomarch
