#pragma once

#include "viewer/model/files.hpp"
#include "viewer/model/sculpt/ground.hpp"
#include "viewer/model/view/canvas.hpp"
#include "viewer/model/view/look.hpp"
#include "viewer/model/view/orbit.hpp"

#include <algorithm>

namespace isomarch::viewer {

enum class BrushShape { sphere, box };

struct BrushChoice {
    /// In samples.
    static constexpr double least_radius = 2;
    static constexpr double most_radius = 20;

    EditMode mode = EditMode::subtract;
    BrushShape shape = BrushShape::sphere;
    double radius = 6;
    double strength = 1;
    int material = 0;

    void resize(double wanted) { radius = std::clamp(wanted, least_radius, most_radius); }
};

/// A world around a camera, and a brush on it.
class Sculpting {
public:
    static constexpr Float3 haze{0.70F, 0.77F, 0.85F};

    /// A landscape fades into the haze at `view_distance`.
    Sculpting(const Context& context, Ground ground, double view_distance,
              std::shared_ptr<WorldStorage> storage = {});

    const Ground& ground() const { return ground_; }
    std::span<const Float3> palette() const;
    /// In world units.
    double brush_radius() const;

    /// Where the pointer is, in the Orbit's terms, if it is over the view.
    void point(std::optional<glm::dvec2> cursor, bool is_pressed);
    /// What lies under the pointer.
    const std::optional<RayHit>& hit() const { return hit_; }
    /// In a landscape the target then comes to rest on the ground.
    void go_to(const glm::dvec3& target);
    void fit();

    /// For calls other than `update`, after which frames are needed.
    World& world();
    /// Follows the camera, applies the brush and re-meshes. Never waits.
    void update(double seconds);
    bool is_behind() const;
    const WorldStatus& status() const { return status_; }
    Shot shot(glm::ivec2 size);
    /// Waits for the samples of the block, or of those around the camera's target.
    Volume read_surroundings();

    Orbit orbit;
    Look look{.coloring = Coloring::strata};
    BrushChoice brush;
    /// Empty until it has been saved.
    Path file;

private:
    /// What rays were cast for. The hits are fresh while all of it stays the same.
    struct Aim {
        std::optional<glm::dvec2> cursor;
        Camera camera;
        std::uint64_t stamp;
        bool is_landing;

        bool operator==(const Aim&) const = default;
    };

    bool is_landing() const;
    void take_hits();
    /// From the ground below the target, and that above or below the eye.
    void keep_above_ground(const std::optional<RayHit>& at_target,
                           const std::optional<RayHit>& at_eye);
    void aim();
    void dab(const RayHit& at);
    Camera camera() const;

    Context context_;
    Ground ground_;
    World world_;
    double view_distance_;
    WorldStatus status_{.state = TerrainState::pending};
    std::uint64_t stamp_ = 0;

    std::optional<glm::dvec2> cursor_;
    std::optional<Aim> aimed_;
    std::optional<Pending<std::vector<std::optional<RayHit>>>> rays_;
    std::optional<RayHit> hit_;
    /// The x and z at which the target has come to rest.
    std::optional<glm::dvec2> landed_;

    bool is_pressed_ = false;
    bool starts_stroke_ = false;
    double seconds_since_dab_ = 0;
    Plane stroke_plane_;
};

} // namespace isomarch::viewer
