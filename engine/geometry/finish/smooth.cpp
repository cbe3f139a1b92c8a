#include "engine/geometry/finish/smooth.hpp"

#include "engine/geometry/finish/shells.hpp"
#include "engine/geometry/mesh/fans.hpp"
#include "engine/geometry/parallel.hpp"

#include <utility>

namespace isomarch {
namespace {

using Positions = std::vector<Double3>;

constexpr double shrink = 0.5;
constexpr double inflate = -0.53;
/// A ball of fewer vertices is itself a higher frequency than these two factors let through.
constexpr std::uint32_t fewest_vertices = 64;

std::vector<bool> pinned_vertices(const Mesh& mesh) {
    Shells shells = find_shells(mesh);
    std::vector<bool> pinned = std::move(shells.on_border);
    for (std::size_t vertex = 0; vertex < pinned.size(); ++vertex)
        if (const Shell& shell = shells.list[shells.of_vertex[vertex]];
            shell.closed && shell.vertex_count < fewest_vertices)
            pinned[vertex] = true;
    return pinned;
}

double least_height(const Facet& facet) {
    return 2 * facet.area() / facet.longest_side();
}

class Smoother {
public:
    Smoother(Mesh& mesh, double min_height)
        : mesh_(mesh), min_height_(min_height), fans_(mesh), pinned_(pinned_vertices(mesh)),
          shrunk_(mesh.positions), moved_(mesh.positions), crushed_(mesh.triangles.size()) {}

    void step() {
        relax(mesh_.positions, shrink, shrunk_);
        relax(shrunk_, inflate, moved_);
        undo_crushing();
        std::swap(mesh_.positions, moved_);
    }

private:
    /// Moves each vertex by `factor` of the way to the mean of its neighbours.
    void relax(const Positions& from, double factor, Positions& to) const {
        for_each_index(from.size(), [&](std::size_t vertex) {
            if (pinned_[vertex])
                return;
            const glm::dvec3 position = to_glm(from[vertex]);
            const std::span rim = fans_.rim(vertex);
            glm::dvec3 pull(0);
            for (const Edge& edge : rim)
                pull += to_glm(from[edge.from]) - position;
            to[vertex] = to_array(position + pull * (factor / double(rim.size())));
        });
    }

    bool is_crushed(const Triangle& triangle) const {
        const double height = least_height(facet_of(moved_, triangle));
        return std::isnan(height) ||
               (height < min_height_ && height < least_height(facet_of(mesh_.positions, triangle)));
    }

    /// Takes back this step's move for the corners of crushed triangles, which may crush others.
    void undo_crushing() {
        for_each_index(crushed_.size(), [&](std::size_t index) {
            crushed_[index] = std::uint8_t(is_crushed(mesh_.triangles[index]));
        });
        std::vector<std::uint32_t> pending;
        for (std::size_t index = 0; index < crushed_.size(); ++index)
            if (const auto& [a, b, c] = mesh_.triangles[index]; crushed_[index] != 0)
                pending.insert(pending.end(), {a, b, c});

        while (!pending.empty()) {
            const std::uint32_t vertex = pending.back();
            pending.pop_back();
            if (moved_[vertex] == mesh_.positions[vertex])
                continue;
            moved_[vertex] = mesh_.positions[vertex];
            for (const auto& [from, to] : fans_.rim(vertex))
                if (is_crushed({vertex, from, to}))
                    pending.insert(pending.end(), {from, to});
        }
    }

    Mesh& mesh_;
    double min_height_;
    Fans fans_;
    std::vector<bool> pinned_;
    Positions shrunk_;
    Positions moved_;
    std::vector<std::uint8_t> crushed_;
};

} // namespace

void smooth(Mesh& mesh, int steps, double min_height, const Progress& progress) {
    const Stage stage{progress, "smoothing"};
    stage.reach(0);
    Smoother smoother(mesh, min_height);
    for (int step = 0; step < steps; ++step) {
        smoother.step();
        stage.reach((step + 1.0) / steps);
    }
}

} // namespace isomarch
