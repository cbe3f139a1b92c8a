#include "viewer/model/sculpt/sculpting.hpp"

#include "engine/core/math.hpp"
#include "viewer/model/scene/outline.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <bit>
#include <cmath>

namespace isomarch::viewer {
namespace {

constexpr double seconds_per_dab = 1.0 / 20;
constexpr double usual_distance = 260;

World make_world(const Context& context, const Ground& ground,
                 std::shared_ptr<WorldStorage> storage) {
    WorldOptions options = ground.options(context);
    options.storage = std::move(storage);
    return World(context, options);
}

glm::dvec2 over_ground(const glm::dvec3& point) {
    return {point.x, point.z};
}

} // namespace

Sculpting::Sculpting(const Context& context, Ground ground, double view_distance,
                     std::shared_ptr<WorldStorage> storage)
    : context_(context), ground_(std::move(ground)),
      world_(make_world(context, ground_, std::move(storage))), view_distance_(view_distance) {
    if (ground_.block) {
        orbit.set_up_axis(ground_.block->up_axis);
        look.coloring = Coloring::materials;
    }
    orbit.place({}, 1);
    fit();
}

std::span<const Float3> Sculpting::palette() const {
    // The first five are those of landscape.glsl.
    static constexpr auto earthy = std::to_array<Float3>({{0.36F, 0.48F, 0.23F},
                                                          {0.66F, 0.50F, 0.34F},
                                                          {0.52F, 0.50F, 0.49F},
                                                          {0.85F, 0.76F, 0.56F},
                                                          {0.95F, 0.96F, 0.98F},
                                                          {0.70F, 0.40F, 0.27F},
                                                          {0.20F, 0.42F, 0.66F},
                                                          {0.22F, 0.23F, 0.27F}});
    static constexpr auto bright = std::to_array<Float3>({{0.89F, 0.84F, 0.76F},
                                                          {0.85F, 0.27F, 0.24F},
                                                          {0.95F, 0.70F, 0.20F},
                                                          {0.33F, 0.68F, 0.36F},
                                                          {0.25F, 0.50F, 0.90F},
                                                          {0.60F, 0.36F, 0.80F},
                                                          {0.97F, 0.97F, 0.97F},
                                                          {0.22F, 0.23F, 0.27F}});
    return ground_.block ? bright : earthy;
}

double Sculpting::brush_radius() const {
    return brush.radius * world_.to_world().spacing()[0];
}

void Sculpting::go_to(const glm::dvec3& target) {
    orbit.place(target, std::min(usual_distance, 0.42 * view_distance_));
    orbit.set_angles(35, 9);
    landed_.reset();
}

void Sculpting::fit() {
    if (!ground_.block) {
        go_to(orbit.target());
        return;
    }
    // The object fills all of its block but a chunk on each side.
    const auto [origin, size] = ground_.block->samples;
    const double spacing = ground_.block->spacing;
    orbit.set_angles(30, 16);
    orbit.fit(corners_of(
        {to_array(glm::max(to_glm(size) - 2 * World::chunk_size, 2)),
         Affine::from_spacing(
             {spacing, spacing, spacing},
             to_array((glm::dvec3(to_glm(origin)) + double{World::chunk_size}) * spacing))}));
}

void Sculpting::point(std::optional<glm::dvec2> cursor, bool is_pressed) {
    starts_stroke_ |= is_pressed && !is_pressed_;
    is_pressed_ = is_pressed;
    if (cursor || !starts_stroke_) // A click lands even if the pointer leaves at once.
        cursor_ = cursor;
}

World& Sculpting::world() {
    status_.state = TerrainState::pending;
    return world_;
}

bool Sculpting::is_landing() const {
    return !ground_.block && landed_ != over_ground(orbit.target());
}

void Sculpting::take_hits() {
    if (!rays_ || !aimed_ || !rays_->ready())
        return;
    const auto hits = rays_->get();
    rays_.reset();
    hit_ = aimed_->cursor ? hits[0] : std::nullopt;
    if (aimed_->is_landing && status_.state == TerrainState::current && aimed_->stamp == stamp_)
        landed_ = over_ground(to_glm(aimed_->camera.target));
    if (!ground_.block)
        keep_above_ground(hits[1], hits[2]);
}

void Sculpting::keep_above_ground(const std::optional<RayHit>& at_target,
                                  const std::optional<RayHit>& at_eye) {
    constexpr double headroom = 4;
    glm::dvec3 target = orbit.target();
    const double eye_height = camera().position[1] - target.y;
    if (at_target)
        target.y = at_target->position[1];
    // A roof faces down, so the eye may stay in a cave.
    if (at_eye && at_eye->normal[1] > 0)
        target.y = std::max(target.y, at_eye->position[1] + headroom - eye_height);
    orbit.place(target, orbit.distance());
}

void Sculpting::aim() {
    take_hits();
    if (!cursor_) {
        hit_.reset();
        starts_stroke_ = false;
    }
    const bool is_due = starts_stroke_ || (is_pressed_ && seconds_since_dab_ >= seconds_per_dab);
    if (is_due && !rays_ && aimed_ && aimed_->cursor && status_.waiting_calls == 0) {
        if (hit_ && hit_->distance > brush_radius())
            dab(*hit_);
        starts_stroke_ = false;
    }
    const Aim wanted{cursor_, camera(), stamp_, is_landing()};
    if (rays_ || (wanted == aimed_ && !wanted.is_landing))
        return;
    aimed_ = wanted;
    const Double3 eye = wanted.camera.position;
    const auto from_the_sky = [](const Double3& point) {
        return Ray{{point[0], 1000, point[2]}, {0, -1, 0}};
    };
    const Ray none{{0, 1e6, 0}, {0, 1, 0}, 0};
    const std::array rays{
        cursor_ ? Ray{eye, to_array(orbit.ray_direction(*cursor_)), wanted.camera.far_distance}
                : none,
        wanted.is_landing ? from_the_sky(wanted.camera.target) : none,
        wanted.is_landing ? from_the_sky(eye) : Ray{eye, {0, 1, 0}}};
    rays_ = world_.cast_rays(rays);
}

void Sculpting::dab(const RayHit& at) {
    // After its first touch, a stroke bites only a little deeper each time.
    const double outward =
        double(brush.mode == EditMode::subtract) - double(brush.mode == EditMode::add);
    const double radius = brush_radius();
    const double lift = starts_stroke_ ? 0 : 0.7 * radius * outward;
    const glm::dvec3 normal = to_glm(at.normal);
    const Double3 center = to_array(to_glm(at.position) + lift * normal);
    const Brush shape = brush.shape == BrushShape::sphere
                            ? Brush(SphereBrush{center, radius})
                            : Brush(BoxBrush{center, {radius, radius, radius}});
    if (starts_stroke_) {
        world_.checkpoint();
        stroke_plane_ = {at.position, ground_.block ? to_array(normal) : Double3{0, 1, 0}};
    }
    world_.edit(shape, {brush.mode, brush.strength, stroke_plane_, std::uint8_t(brush.material)});
    seconds_since_dab_ = 0;
}

void Sculpting::update(double seconds) {
    if (ground_.block) {
        const auto [lower, upper] = ground_.block->bounds();
        world_.follow({lower, glm::distance(to_glm(lower), to_glm(upper))});
    } else {
        orbit.place(orbit.target(), std::clamp(orbit.distance(), 12.0, 0.6 * view_distance_));
        const double detail = context_.is_software() ? 0.9 : 2;
        world_.follow(std::array{
            Viewpoint{camera().position, view_distance_, detail},
            Viewpoint{to_array(orbit.target()), std::min(view_distance_, 64.0), detail}});
    }
    seconds_since_dab_ += seconds;
    aim();
    status_ = world_.update();
    if (status_.has_changed)
        stamp_ = gpu::device_of(context_).unique_number();
}

bool Sculpting::is_behind() const {
    return status_.state == TerrainState::pending || rays_ || is_pressed_ || starts_stroke_ ||
           !aimed_ || aimed_->stamp != stamp_ || is_landing();
}

Camera Sculpting::camera() const {
    if (ground_.block)
        return orbit.camera(ground_.block->bounds());
    Camera camera = orbit.camera({});
    camera.near_distance = std::max(0.5, orbit.distance() / 100);
    camera.far_distance = view_distance_;
    return camera;
}

Shot Sculpting::shot(glm::ivec2 size) {
    Style style = look.style({}, 1);
    style.material_colors.assign(palette().begin(), palette().end());
    style.strata_height = 48 * world_.to_world().spacing()[0];
    if (!ground_.block) {
        style.fog_distance = 0.95 * view_distance_;
        style.fog_color = haze;
    }
    const Camera eye = camera();
    const glm::dmat4 to_clip =
        glm::perspective(glm::radians(eye.field_of_view), double(size.x) / size.y,
                         eye.near_distance, eye.far_distance) *
        glm::lookAt(to_glm(eye.position), to_glm(eye.target), to_glm(eye.up));
    return {.subject = {world_.culled_buffers(std::bit_cast<Matrix4>(to_clip)),
                        {.to_world = world_.to_world()},
                        stamp_},
            .camera = eye,
            .style = style,
            .size = size};
}

Volume Sculpting::read_surroundings() {
    constexpr glm::ivec3 reach = World::chunk_size * glm::ivec3(4, 2, 4);
    const glm::ivec3 middle = to_glm(world_.locate(to_array(orbit.target())).sample);
    const Volume values =
        world()
            .wait_for_samples(ground_.block ? ground_.block->samples
                                            : Region{to_array(middle - reach), to_array(2 * reach)})
            .values;
    VolumeInfo info = values.info();
    info.units = ground_.block ? ground_.block->units : "";
    return values.with_info(info);
}

} // namespace isomarch::viewer
