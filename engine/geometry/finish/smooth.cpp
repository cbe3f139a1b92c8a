#include "engine/geometry/finish/smooth.hpp"

#include "engine/geometry/finish/mover.hpp"
#include "engine/geometry/finish/restore.hpp"
#include "engine/geometry/mesh/shells.hpp"
#include "engine/geometry/parallel.hpp"

#include <glm/matrix.hpp>
#include <tbb/parallel_invoke.h>

#include <memory>
#include <optional>

namespace isomarch {
namespace {

using Positions = std::vector<Double3>;

constexpr double pull_share = 0.5;
/// A ball of fewer vertices is itself a higher frequency than the filter lets through.
constexpr std::uint32_t fewest_smoothed_vertices = 64;
/// Between checks, which each cost as much as these steps. More would let a thin wall pass so far
/// through itself that much had to be taken back.
constexpr int steps_per_stretch = 16;

/// A shell that has had to grow back by this share of an edge is as smooth as its mesh lets it be.
/// To go on would turn it into a ball or a needle.
constexpr double most_regrowth = 0.1;

/// How far a vertex of walls may stray along each axis, in cells. It stays in its own, so walls
/// seldom meet.
constexpr double leash = 0.42;

bool is_speck(const Shell& shell) {
    return shell.closed && shell.vertex_count < fewest_smoothed_vertices;
}

std::vector<bool> pinned_vertices(const Mesh& mesh, const Walls* walls, const Shells& shells) {
    // What looks like a border of walls is where three parts meet.
    std::vector<bool> pinned = walls ? std::vector<bool>(mesh.positions.size()) : shells.on_border;
    for (std::size_t vertex = 0; vertex < pinned.size(); ++vertex)
        if (is_speck(shells.list[shells.of_vertex[vertex]]))
            pinned[vertex] = true;
    if (!walls)
        return pinned;

    const PartPicker picker(mesh, *walls);
    for (std::uint32_t part = 1; part < walls->part_count; ++part)
        if (const std::span own = picker.triangles_of(part);
            own.size() / 2 < fewest_smoothed_vertices)
            for (const std::uint32_t index : own)
                for (const std::uint32_t vertex : mesh.triangles[index])
                    pinned[vertex] = true;
    return pinned;
}

/// A vertex's neighbours along the edges that more than two triangles share.
std::vector<std::uint32_t> along_junctions(const Mesh& mesh, const Fans& fans, std::size_t vertex) {
    std::vector<std::uint32_t> junctions;
    for (const std::uint32_t neighbour : fans.neighbours(vertex)) {
        const auto has_it = [&](std::uint32_t triangle) {
            return std::ranges::count(mesh.triangles[triangle], neighbour) > 0;
        };
        if (std::ranges::count_if(fans[vertex], has_it) > 2 &&
            std::ranges::count(junctions, neighbour) == 0)
            junctions.push_back(neighbour);
    }
    return junctions;
}

class Smoother {
public:
    Smoother(Mesh& mesh, const Walls* walls, const Fans& fans, const Shells& shells)
        : mesh_(mesh), walls_(walls), fans_(fans), pinned_(pinned_vertices(mesh, walls, shells)),
          shrunk_(large_copy_of<Double3>(mesh.positions)) {
        if (!walls)
            return;
        starts_ = mesh.positions;
        junctions_ = tabulated(starts_.size(), [&](std::size_t vertex) {
            return along_junctions(mesh, fans, vertex);
        });
    }

    void step() {
        relax(mesh_.positions, pull_share, shrunk_);
        relax(shrunk_, -pull_share, mesh_.positions);
        if (walls_)
            hold_in_cells();
    }

    void pin(std::size_t vertex) { pinned_[vertex] = true; }

private:
    /// Moves each vertex by `factor` of the way to the mean of its neighbours. One on a junction
    /// follows that alone, or the third wall would drag it off the other two.
    void relax(const Positions& from, double factor, Positions& to) const {
        for_each_index(from.size(), [&](std::size_t vertex) {
            if (pinned_[vertex] || fans_[vertex].empty())
                return;
            const glm::dvec3 position = to_glm(from[vertex]);
            const std::span<const std::uint32_t> neighbours = walls_ && !junctions_[vertex].empty()
                                                                  ? junctions_[vertex]
                                                                  : fans_.neighbours(vertex);
            glm::dvec3 pull(0);
            for (const std::uint32_t neighbour : neighbours)
                pull += to_glm(from[neighbour]) - position;
            to[vertex] = to_array(position + pull * (factor / double(neighbours.size())));
        });
    }

    void hold_in_cells() {
        const glm::dmat3 to_cells = glm::inverse(walls_->cell);
        for_each_index(starts_.size(), [&](std::size_t vertex) {
            const glm::dvec3 start = to_glm(starts_[vertex]);
            const glm::dvec3 strayed = to_cells * (to_glm(mesh_.positions[vertex]) - start);
            mesh_.positions[vertex] =
                to_array(start + walls_->cell * glm::clamp(strayed, -leash, leash));
        });
    }

    Mesh& mesh_;
    const Walls* walls_;
    const Fans& fans_;
    std::vector<bool> pinned_;
    Positions shrunk_;
    /// These two are for walls.
    Positions starts_;
    std::vector<std::vector<std::uint32_t>> junctions_;
};

/// Gives a plain mesh's closed shells back the volume that smoothing takes.
class ShellKeeper {
public:
    ShellKeeper(const Mesh& mesh, const Shells& shells, double edge)
        : shells_(shells), parts_(closed_shells_as_parts(mesh, shells, fewest_smoothed_vertices)),
          volumes_{0}, regrowth_left_(shells.list.size(), most_regrowth * edge) {
        parts_.cell = glm::dmat3(edge);
        for (const Shell& shell : shells.list)
            volumes_.push_back(shell.closed && !is_speck(shell) ? shell.volume : 0);
    }

    void restore(Mesh& mesh, const Fans& fans, Smoother& smoother) {
        const Restored restored = restore_volumes(mesh, parts_, fans, volumes_);
        for (std::size_t shell = 0; shell < regrowth_left_.size(); ++shell)
            regrowth_left_[shell] -= std::abs(restored.offsets[shell + 1]);
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex)
            if (regrowth_left_[shells_.of_vertex[vertex]] < 0)
                smoother.pin(vertex);
    }

private:
    const Shells& shells_;
    Walls parts_;
    std::vector<double> volumes_;
    std::vector<double> regrowth_left_;
};

} // namespace

void smooth(Mesh& mesh, const Walls* walls, int steps, const Limits& limits,
            const Progress& progress) {
    const Stage stage{progress, "smoothing"};
    stage.reach(0);
    std::unique_ptr<const Fans> fans;
    Shells shells;
    tbb::parallel_invoke([&] { fans = std::make_unique<Fans>(mesh); },
                         [&] { shells = find_shells(mesh); });
    Smoother smoother(mesh, walls, *fans, shells);
    // Walls cannot shrink past their leash, so theirs are restored once, after simplifying.
    std::optional<ShellKeeper> keeper;
    if (!walls)
        keeper.emplace(mesh, shells, limits.edge);

    for (int done = 0; done < steps;) {
        const Positions starts = large_copy_of<Double3>(mesh.positions);
        for (const int end = std::min(done + steps_per_stretch, steps); done < end; ++done) {
            stage.reach(double(done) / steps);
            smoother.step();
        }
        if (keeper)
            keeper->restore(mesh, *fans, smoother);
        take_back_harm(mesh, starts, *fans, limits, walls == nullptr);
    }
    stage.reach(1);
}

} // namespace isomarch
