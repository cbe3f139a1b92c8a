#include "engine/geometry/finish/mover.hpp"

#include "engine/core/distinct.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/search/crossings.hpp"

namespace isomarch {
namespace {

/// A vertex gives up half of its move so many times, and then the rest.
constexpr std::uint8_t halvings = 2;

class Retreat {
public:
    Retreat(Mesh& mesh, const std::vector<Double3>& starts, const Fans& fans, double min_height,
            bool may_turn_over)
        : mesh_(mesh), starts_(starts), fans_(fans), min_height_(min_height),
          may_turn_over_(may_turn_over), steps_back_(starts.size()) {}

    bool has_moved(std::uint32_t vertex) const {
        return mesh_.positions[vertex] != starts_[vertex];
    }

    bool is_crushed(std::uint32_t triangle) const {
        const Facet moved = facet_of(mesh_.positions, mesh_.triangles[triangle]);
        const auto before = [&] { return facet_of(starts_, mesh_.triangles[triangle]); };
        const double height = moved.least_height();
        return std::isnan(height) || (height < min_height_ && height < before().least_height()) ||
               (!may_turn_over_ && glm::dot(moved.normal(), before().normal()) < 0);
    }

    /// Moves these triangles' corners a step back, and those of any that this crushes. Returns the
    /// triangles that have changed.
    std::vector<std::uint32_t> step_back(std::vector<std::uint32_t> triangles) {
        std::vector<std::uint32_t> changed;
        while (!triangles.empty()) {
            std::vector<std::uint32_t> corners;
            for (const std::uint32_t triangle : std::exchange(triangles, {}))
                for (const std::uint32_t vertex : mesh_.triangles[triangle])
                    if (has_moved(vertex))
                        corners.push_back(vertex);
            for (const std::uint32_t vertex : distinct(std::move(corners))) {
                const glm::dvec3 halfway =
                    (to_glm(starts_[vertex]) + to_glm(mesh_.positions[vertex])) / 2.0;
                mesh_.positions[vertex] =
                    steps_back_[vertex]++ < halvings ? to_array(halfway) : starts_[vertex];
                triangles.insert(triangles.end(), fans_[vertex].begin(), fans_[vertex].end());
            }
            changed.insert(changed.end(), triangles.begin(), triangles.end());
            std::erase_if(triangles, [&](std::uint32_t triangle) { return !is_crushed(triangle); });
        }
        return distinct(std::move(changed));
    }

private:
    Mesh& mesh_;
    const std::vector<Double3>& starts_;
    const Fans& fans_;
    double min_height_;
    bool may_turn_over_;
    std::vector<std::uint8_t> steps_back_;
};

} // namespace

void take_back_harm(Mesh& mesh, const std::vector<Double3>& starts, const Fans& fans,
                    const Limits& limits, bool may_turn_over) {
    Retreat retreat(mesh, starts, fans, limits.min_height, may_turn_over);
    retreat.step_back(indices_where(mesh.triangles.size(), [&](std::uint32_t triangle) {
        return retreat.is_crushed(triangle);
    }));

    std::vector<std::uint32_t> changed =
        indices_where(mesh.triangles.size(), [&](std::uint32_t triangle) {
            return std::ranges::any_of(mesh.triangles[triangle], [&](std::uint32_t vertex) {
                return retreat.has_moved(vertex);
            });
        });
    for (ClearanceWatch watch(mesh, fans, limits.clearance); !changed.empty();) {
        std::vector<std::uint32_t> too_near;
        for (const auto& [one, other] : watch.too_near(changed))
            too_near.insert(too_near.end(), {one, other});
        changed = retreat.step_back(std::move(too_near));
    }
}

} // namespace isomarch
