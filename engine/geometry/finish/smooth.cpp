#include "engine/geometry/finish/smooth.hpp"

#include "engine/geometry/finish/mover.hpp"
#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/parallel.hpp"

#include <glm/matrix.hpp>

#include <utility>

namespace isomarch {
namespace {

using Positions = std::vector<Double3>;

constexpr double shrink = 0.5;
constexpr double inflate = -0.53;
/// A ball of fewer vertices is itself a higher frequency than these two factors let through.
constexpr std::uint32_t fewest_vertices = 64;

/// How far a vertex of walls may stray along each axis, in cells. It stays in its own, so walls
/// seldom meet.
constexpr double leash = 0.42;

std::vector<bool> pinned_vertices(const Mesh& mesh, const Walls* walls) {
    const Shells shells = find_shells(mesh);
    // What looks like a border of walls is where three parts meet.
    std::vector<bool> pinned = walls ? std::vector<bool>(mesh.positions.size()) : shells.on_border;
    for (std::size_t vertex = 0; vertex < pinned.size(); ++vertex)
        if (const Shell& shell = shells.list[shells.of_vertex[vertex]];
            shell.closed && shell.vertex_count < fewest_vertices)
            pinned[vertex] = true;
    if (!walls)
        return pinned;

    const PartPicker picker(mesh, *walls);
    for (std::uint32_t part = 1; part < walls->part_count; ++part)
        if (const std::span own = picker.triangles_of(part); own.size() / 2 < fewest_vertices)
            for (const std::uint32_t index : own)
                for (const std::uint32_t vertex : mesh.triangles[index])
                    pinned[vertex] = true;
    return pinned;
}

/// A vertex's neighbours along the edges that more than two triangles share.
std::vector<std::uint32_t> along_junctions(std::span<const Edge> rim) {
    std::vector<std::uint32_t> neighbours;
    for (const Edge& edge : rim) {
        const auto has_it = [&](const Edge& other) {
            return other.from == edge.from || other.to == edge.from;
        };
        if (std::ranges::count_if(rim, has_it) > 2 &&
            std::ranges::count(neighbours, edge.from) == 0)
            neighbours.push_back(edge.from);
    }
    return neighbours;
}

class Smoother {
public:
    Smoother(Mesh& mesh, const Walls* walls, double min_height)
        : mesh_(mesh), walls_(walls), mover_(mesh, min_height, walls == nullptr),
          pinned_(pinned_vertices(mesh, walls)), shrunk_(mesh.positions) {
        if (!walls)
            return;
        starts_ = mesh.positions;
        junctions_.resize(starts_.size());
        for_each_index(starts_.size(), [&](std::size_t vertex) {
            junctions_[vertex] = along_junctions(mover_.fans().rim(vertex));
        });
    }

    void step() {
        relax(mesh_.positions, shrink, shrunk_);
        relax(shrunk_, inflate, mover_.goals());
        if (walls_)
            hold_in_cells(mover_.goals());
        mover_.move();
    }

private:
    /// Moves each vertex by `factor` of the way to the mean of its neighbours. One on a junction
    /// follows that alone, or the third wall would drag it off the other two.
    void relax(const Positions& from, double factor, Positions& to) const {
        for_each_index(from.size(), [&](std::size_t vertex) {
            if (pinned_[vertex])
                return;
            const glm::dvec3 position = to_glm(from[vertex]);
            const auto move_to = [&](const auto& neighbours, auto number_of) {
                glm::dvec3 pull(0);
                for (const auto& neighbour : neighbours)
                    pull += to_glm(from[std::invoke(number_of, neighbour)]) - position;
                to[vertex] = to_array(position + pull * (factor / double(neighbours.size())));
            };
            if (walls_ && !junctions_[vertex].empty())
                move_to(junctions_[vertex], std::identity{});
            else
                move_to(mover_.fans().rim(vertex), &Edge::from);
        });
    }

    void hold_in_cells(Positions& positions) const {
        const glm::dmat3 to_cells = glm::inverse(walls_->cell);
        for_each_index(positions.size(), [&](std::size_t vertex) {
            const glm::dvec3 start = to_glm(starts_[vertex]);
            const glm::dvec3 strayed = to_cells * (to_glm(positions[vertex]) - start);
            positions[vertex] = to_array(start + walls_->cell * glm::clamp(strayed, -leash, leash));
        });
    }

    Mesh& mesh_;
    const Walls* walls_;
    Mover mover_;
    std::vector<bool> pinned_;
    Positions shrunk_;
    /// These two are for walls.
    Positions starts_;
    std::vector<std::vector<std::uint32_t>> junctions_;
};

} // namespace

void smooth(Mesh& mesh, const Walls* walls, int steps, double min_height,
            const Progress& progress) {
    const Stage stage{progress, "smoothing"};
    stage.reach(0);
    Smoother smoother(mesh, walls, min_height);
    for (int step = 0; step < steps; ++step) {
        smoother.step();
        stage.reach((step + 1.0) / steps);
    }
}

} // namespace isomarch
