#include "viewer/model/sculpting.hpp"

#include "engine/core/math.hpp"
#include "viewer/model/landscape.glsl.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace isomarch::viewer {
namespace {

constexpr int half_height = 2 * Terrain::chunk_size;
constexpr double seconds_per_dab = 1.0 / 20;
constexpr std::size_t most_backups = 1000;

Terrain make_terrain(const Context& context) {
    return Terrain(context, {.fill = std::string(shaders::landscape_glsl),
                             .loads_per_update = context.is_software() ? 96 : 256});
}

} // namespace

Sculpting::Sculpting(const Context& context, double view_distance)
    : context_(context), terrain_(make_terrain(context)), view_distance_(view_distance) {
    go_to({});
}

void Sculpting::go_to(const glm::dvec3& target) {
    orbit.place(target, 0.42 * view_distance_);
    orbit.set_angles(35, 26);
}

void Sculpting::point(std::optional<glm::dvec2> cursor, bool is_pressed) {
    starts_stroke_ |= is_pressed && !is_pressed_;
    is_pressed_ = is_pressed;
    if (cursor || !starts_stroke_) // A click lands even if the pointer leaves at once.
        cursor_ = cursor;
}

void Sculpting::aim() {
    if (ray_ && ray_->ready()) {
        hit_ = ray_->get();
        ray_.reset();
    }
    if (!cursor_) {
        aimed_.reset();
        hit_.reset();
        starts_stroke_ = false;
        return;
    }
    const auto cursor = *cursor_;
    if (!ray_ && aimed_ &&
        (starts_stroke_ || (is_pressed_ && seconds_since_dab_ >= seconds_per_dab))) {
        if (hit_ && hit_->distance > brush.radius)
            dab(*hit_);
        starts_stroke_ = false;
    }
    if (const Aim wanted{cursor, camera(), stamp_}; !ray_ && wanted != aimed_) {
        aimed_ = wanted;
        ray_ = terrain_.cast_ray(
            {wanted.camera.position, to_array(orbit.ray_direction(cursor)), view_distance_});
    }
}

void Sculpting::dab(const RayHit& at) {
    // After its first touch, a stroke bites only a little deeper each time.
    const double outward =
        double(brush.mode == EditMode::subtract) - double(brush.mode == EditMode::add);
    const double radius = brush.radius;
    const double lift = starts_stroke_ ? 0 : 0.7 * radius * outward;
    const Double3 center = to_array(to_glm(at.position) + lift * glm::dvec3(to_glm(at.normal)));
    const Brush shape = brush.shape == BrushShape::sphere
                            ? Brush(SphereBrush{center, radius})
                            : Brush(BoxBrush{center, {radius, radius, radius}});

    if (starts_stroke_ || strokes_.empty())
        strokes_.emplace_back();
    const Region reach = terrain_.reach(shape);
    strokes_.back().push_back({reach.origin, terrain_.read_samples(reach)});
    for (++backup_count_; backup_count_ > most_backups && strokes_.size() > 1; strokes_.pop_front())
        backup_count_ -= strokes_.front().size();

    terrain_.edit(shape, {.mode = brush.mode});
    seconds_since_dab_ = 0;
}

void Sculpting::undo() {
    if (strokes_.empty())
        return;
    for (const Backup& backup : strokes_.back() | std::views::reverse)
        terrain_.write_samples(backup.origin, backup.samples.get());
    backup_count_ -= strokes_.back().size();
    strokes_.pop_back();
    status_.state = TerrainState::pending;
}

void Sculpting::update(double seconds) {
    orbit.place(orbit.target(), std::clamp(orbit.distance(), 12.0, 0.6 * view_distance_));
    const Bounds slab{{-HUGE_VAL, 0.5 - half_height, -HUGE_VAL},
                      {HUGE_VAL, half_height - 0.5, HUGE_VAL}};
    terrain_.follow(camera().position, {.radius = view_distance_, .within = slab});
    seconds_since_dab_ += seconds;
    aim();

    // Meshes may have changed on the GPU before it has said so.
    status_ = terrain_.update();
    if (status_.state == TerrainState::pending || !status_.changed.empty())
        stamp_ = gpu::device_of(context_).unique_number();
}

bool Sculpting::is_behind() const {
    return status_.state == TerrainState::pending || status_.state == TerrainState::over_capacity ||
           ray_ || is_pressed_ || starts_stroke_;
}

Camera Sculpting::camera() const {
    Camera camera = orbit.camera({});
    camera.near_distance = 0.5;
    camera.far_distance = view_distance_;
    return camera;
}

Shot Sculpting::shot(glm::ivec2 size) const {
    Style style = look.style({}, 1);
    style.strata_height = 48;
    style.fog_distance = 0.95 * view_distance_;
    style.fog_color = haze;
    return {.subject = {terrain_.buffers(), {.to_world = terrain_.to_world()}, stamp_},
            .camera = camera(),
            .style = style,
            .size = size};
}

Pending<Volume> Sculpting::read_surroundings() {
    constexpr int reach = 4 * Terrain::chunk_size;
    const Int3 middle = terrain_.locate(to_array(orbit.target())).sample;
    return terrain_.read_samples({{middle[0] - reach, -half_height, middle[2] - reach},
                                  {2 * reach, 2 * half_height, 2 * reach}});
}

} // namespace isomarch::viewer
