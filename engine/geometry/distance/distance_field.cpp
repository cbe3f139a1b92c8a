#include <isomarch/check.hpp>
#include <isomarch/distance_field.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/regions.hpp"
#include "engine/geometry/distance/narrow_band.hpp"
#include "engine/geometry/distance/orient.hpp"
#include "engine/geometry/distance/skin.hpp"
#include "engine/geometry/distance/voxelise.hpp"
#include "engine/geometry/mesh/joining.hpp"
#include "engine/geometry/mesh/shells.hpp"

#include <algorithm>

namespace isomarch {
namespace {

constexpr double max_samples = 0x1p31;
constexpr double margin_steps = 2;
/// Both ends of a crossed edge, and their neighbours for the gradient.
constexpr double band_steps = 2;
/// A gap between two parts that is narrower than this counts as closed.
constexpr double gap_steps = 1e-3;
/// A buried face this close under the surface may be taken for it.
constexpr double agreement_steps = 0.01;

Solid solid_of(const Mesh& model) {
    validate_geometry(model);
    Solid solid(oriented_facets(model));
    if (solid.facets().box().longest_side() <= 0)
        fail(ErrorCode::invalid_argument,
             "the model has no triangle of any size; points and lines enclose nothing");
    return solid;
}

Grid grid_for(const Box& model, const DistanceFieldOptions& options) {
    if (!std::isfinite(options.offset))
        fail(ErrorCode::invalid_argument, "the offset must be finite, not {}", options.offset);
    const Box grown = model.grown(std::max(options.offset, 0.0));
    const double margin = std::max<double>(options.margin, margin_steps);
    const double steps = std::max(options.resolution - 2 * margin, 2 * margin);
    const Box roomy = grown.grown(margin * grown.longest_side() / steps);
    return Grid::dividing(options.bounds.value_or(roomy.bounds()), options.resolution);
}

void check_size(const Grid& grid) {
    if (double(grid.size[0]) * grid.size[1] * grid.size[2] > max_samples)
        fail(ErrorCode::too_large,
             "a distance field of {} x {} x {} samples is too large; lower the resolution",
             grid.size[0], grid.size[1], grid.size[2]);
}

double longest_step(const Grid& grid) {
    return std::ranges::max(grid.to_world.spacing());
}

/// The winding number is undefined on a triangle, and models with round coordinates would put many
/// samples there. This shift is far below what a mesh can show.
Grid nudged(Grid grid) {
    constexpr Double3 steps{3.1415927e-5, 2.7182818e-5, 1.4142136e-5};
    const Double3 origin = grid.to_world.apply(steps);
    grid.to_world = Affine::from_spacing(grid.to_world.spacing(), origin);
    return grid;
}

/// Bounds that cut the model leave out some of the skin that the offset reaches.
Grid skin_grid(const Box& model, const Grid& grid, const DistanceFieldOptions& options) {
    const double step = longest_step(grid);
    const Bounds bounds = grid.bounds();
    const Box reach = Box{to_glm(bounds.lower), to_glm(bounds.upper)}
                          .grown(std::abs(options.offset) + (band_steps + 1) * step)
                          .clipped(model.grown(margin_steps * step));
    if (reach.grown(-step).empty())
        return grid;
    const double resolution = std::min(reach.longest_side() / step, 1.5 * options.resolution);
    return nudged(Grid::dividing(reach.bounds(), int(std::ceil(resolution))));
}

/// Whether the model's triangles are just the solid's boundary, with no hole and nothing buried.
bool is_own_boundary(const Mesh& model, const Solid& solid, double step) {
    Mesh welded{model.positions, {}, model.triangles};
    join_all(welded);
    if (!check_mesh(welded).is_sound())
        return false;
    // Shells do not cross, so one triangle speaks for each.
    drop_unused_vertices(welded);
    return std::ranges::all_of(
        largest_facets(welded, find_shells(welded)), [&](const Facet& facet) {
            const glm::dvec3 aside = glm::normalize(facet.normal()) * (gap_steps * step);
            return solid.contains(facet.centroid() - aside) &&
                   !solid.contains(facet.centroid() + aside);
        });
}

/// Distances to a solid's boundary: to the model's own triangles wherever they are that boundary,
/// and to its skin elsewhere.
class ModelField {
public:
    ModelField(const Mesh& model, const DistanceFieldOptions& options)
        : options_(options), solid_(solid_of(model)),
          grid_(grid_for(solid_.facets().box(), options)), probes_(nudged(grid_)),
          step_(longest_step(grid_)) {
        if (is_own_boundary(model, solid_, step_))
            return;
        check_size(grid_);
        const Grid around =
            options.bounds ? skin_grid(solid_.facets().box(), probes_, options) : probes_;
        const Stage stage{options.progress, stage_name, 0, skin_share};
        skin_ = skin_of(solid_, voxelise(solid_, around, whole(around), stage.between(0, 0.5)),
                        stage.between(0.5, 1));
    }

    const Grid& grid() const { return grid_; }

    Volume read(const Region& wanted) const {
        const Progress silence;
        const Stage stage{wanted == whole(grid_) ? options_.progress : silence, stage_name,
                          skin_ ? skin_share : 0, 1};
        check_size(grid_.crop(wanted));
        const Region box = on_coarse_lattice(wanted);
        const SampleGrid<bool> inside = voxelise(solid_, probes_, box, stage.between(0, 0.25));
        const auto distance_at = [&](const glm::ivec3& at) {
            const glm::dvec3 point = world_position(probes_, to_glm(box.origin) + at);
            if (!inside[at])
                return float(distance_from_outside(point));
            // Zero would count as outside.
            return -std::max(float(distance_from_inside(point)), std::numeric_limits<float>::min());
        };
        const Volume samples = sample_narrow_band(grid_.crop(box), distance_at, options_.offset,
                                                  band_steps * step_, stage.between(0.25, 1))
                                   .to_volume(Side::below);
        return box == wanted ? samples : samples.crop(within(wanted, box));
    }

private:
    static constexpr std::string_view stage_name = "sampling the model";
    static constexpr double skin_share = 0.35;

    Region on_coarse_lattice(Region box) const {
        for (int axis = 0; axis < 3; ++axis) {
            const int last = box.origin[axis] + box.size[axis] - 1;
            box.origin[axis] -= box.origin[axis] % coarsest_stride;
            box.size[axis] = std::min(pieces_covering(last, coarsest_stride) * coarsest_stride + 1,
                                      grid_.size[axis]) -
                             box.origin[axis];
        }
        return box;
    }

    double distance_from_outside(const glm::dvec3& point) const {
        const double to_model = solid_.facets().nearest(point).distance;
        return skin_ ? skin_->patches.nearest(point, to_model).distance : to_model;
    }

    double distance_from_inside(const glm::dvec3& point) const {
        const auto [foot, to_model, facet] = solid_.facets().nearest(point);
        if (!skin_)
            return to_model;
        const double to_patch = skin_->patches.nearest(point, to_model).distance;
        if (to_patch < to_model)
            return to_patch;
        // Skin at the same distance settles most samples, and costs less than a winding number.
        const double reach = to_model + agreement_steps * step_;
        if (skin_->whole.nearest(point, reach).distance < reach)
            return to_model;
        const glm::dvec3 beyond = foot + glm::normalize(foot - point) * (gap_steps * step_);
        if (to_model > 0 && !solid_.contains(beyond))
            return to_model;
        const double deepest = solid_.facets().box().longest_side();
        return skin_->whole.nearest(point, deepest).distance;
    }

    DistanceFieldOptions options_;
    Solid solid_;
    Grid grid_;
    Grid probes_;
    double step_;
    /// Empty for a model that is its own boundary.
    std::optional<Skin> skin_;
};

} // namespace

VolumeSource distance_source(const Mesh& model, const DistanceFieldOptions& options) {
    const auto field = std::make_shared<const ModelField>(model, options);
    return {{.grid = field->grid(), .type = SampleType::float32, .inside = Side::below},
            std::bind_front(&ModelField::read, field)};
}

Volume distance_field(const Mesh& model, const DistanceFieldOptions& options) {
    const ModelField field(model, options);
    return field.read(whole(field.grid()));
}

} // namespace isomarch
