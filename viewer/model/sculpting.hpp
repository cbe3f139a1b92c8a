#pragma once

#include "viewer/model/canvas.hpp"
#include "viewer/model/look.hpp"
#include "viewer/model/orbit.hpp"

#include <isomarch/terrain.hpp>

#include <algorithm>
#include <deque>

namespace isomarch::viewer {

enum class BrushShape { sphere, box };

struct BrushChoice {
    static constexpr double least_radius = 2;
    static constexpr double most_radius = 20;

    EditMode mode = EditMode::subtract;
    BrushShape shape = BrushShape::sphere;
    double radius = 6;

    void resize(double wanted) { radius = std::clamp(wanted, least_radius, most_radius); }
};

/// An endless terrain around a camera, and a brush on it.
class Sculpting {
public:
    static constexpr Float3 haze{0.70F, 0.77F, 0.85F};

    /// Chunks are loaded, and fade into the haze, out to `view_distance`.
    Sculpting(const Context& context, double view_distance);

    /// Where the pointer is, in the Orbit's terms, if it is over the view.
    void point(std::optional<glm::dvec2> cursor, bool is_pressed);
    /// What lies under the pointer.
    const std::optional<RayHit>& hit() const { return hit_; }

    bool can_undo() const { return !strokes_.empty(); }
    void undo();
    void go_to(const glm::dvec3& target);

    /// Loads the chunks around the camera, applies the brush and re-meshes. Never waits.
    void update(double seconds);
    bool is_behind() const;
    const TerrainStatus& status() const { return status_; }
    Shot shot(glm::ivec2 size) const;
    /// Starts a copy of the samples around the camera's target.
    Pending<Volume> read_surroundings();

    Orbit orbit;
    Look look{.coloring = Coloring::strata};
    BrushChoice brush;

private:
    /// Samples as they were before one touch of the brush.
    struct Backup {
        Int3 origin;
        Pending<Volume> samples;
    };

    void aim();
    void dab(const RayHit& at);
    Camera camera() const;

    Context context_;
    Terrain terrain_;
    double view_distance_;
    TerrainStatus status_{.state = TerrainState::pending};
    std::uint64_t stamp_ = 0;

    /// What a ray was cast for. The hit is fresh while all of it stays the same.
    struct Aim {
        glm::dvec2 cursor;
        Camera camera;
        std::uint64_t stamp;

        bool operator==(const Aim&) const = default;
    };
    std::optional<glm::dvec2> cursor_;
    std::optional<Aim> aimed_;
    std::optional<Pending<std::optional<RayHit>>> ray_;
    std::optional<RayHit> hit_;

    bool is_pressed_ = false;
    bool starts_stroke_ = false;
    double seconds_since_dab_ = 0;
    std::deque<std::vector<Backup>> strokes_;
    std::size_t backup_count_ = 0;
};

} // namespace isomarch::viewer
