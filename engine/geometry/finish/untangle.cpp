#include "engine/geometry/finish/untangle.hpp"

#include "engine/core/report.hpp"
#include "engine/geometry/mesh/crossings.hpp"

#include <set>

namespace isomarch {
namespace {

constexpr int most_sweeps = 12;
/// How far a vertex is tried, as shares of the size of its fan.
constexpr std::array tried_shares{1.0 / 64, 1.0 / 32, 1.0 / 16, 1.0 / 8, 1.0 / 4};

using Pairs = std::set<std::pair<std::uint32_t, std::uint32_t>>;

/// Along the axes, and the diagonals of a cube and its faces.
std::vector<glm::dvec3> tried_directions() {
    std::vector<glm::dvec3> directions;
    for (int code = 0; code < 27; ++code)
        if (const glm::dvec3 way(code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1);
            way != glm::dvec3(0))
            directions.push_back(glm::normalize(way));
    return directions;
}

/// A vertex's triangles, and the others that they could meet if it moved.
class Surroundings {
public:
    Surroundings(Mesh& mesh, const TriangleGrid& grid, std::uint32_t vertex)
        : mesh_(mesh), grid_(grid), vertex_(vertex) {
        const glm::dvec3 position = to_glm(mesh.positions[vertex]);
        Box box;
        for (const std::uint32_t triangle : grid.near({position, position}))
            if (std::ranges::count(mesh.triangles[triangle], vertex) > 0) {
                fan_.push_back(triangle);
                box.include(grid.box_of(triangle));
            }
        size_ = box.longest_side();
        box.include(Box{position, position}.grown(tried_shares.back() * size_));
        for (const std::uint32_t triangle : grid.near(box))
            others_.emplace_back(
                triangle, std::ranges::count(fan_, triangle) > 0 ? box : grid.box_of(triangle));
    }

    const std::vector<std::uint32_t>& fan() const { return fan_; }

    /// It stops looking once it has found `enough`.
    Pairs crossings(std::size_t enough = -1) const {
        Pairs pairs;
        for (const std::uint32_t own : fan_) {
            const Box box = grid_.box_of(own);
            for (const auto& [other, its_box] : others_)
                if (pairs.size() < enough && !box.clipped(its_box).empty() &&
                    pierce(mesh_.positions, mesh_.triangles[own], mesh_.triangles[other]))
                    pairs.insert(std::minmax(own, other));
        }
        return pairs;
    }

    /// Moves the vertex to the nearest place that leaves the fewest crossings.
    void improve(std::size_t crossing_count, double min_height) {
        static const std::vector<glm::dvec3> directions = tried_directions();
        Double3& position = mesh_.positions[vertex_];
        const glm::dvec3 start = to_glm(position);
        const double floor = std::min(min_height, lowest_height());
        Double3 best = position;
        for (const double share : tried_shares)
            for (std::size_t i = 0; i < directions.size() && crossing_count > 0; ++i) {
                position = to_array(start + share * size_ * directions[i]);
                if (lowest_height() < floor)
                    continue;
                if (const std::size_t count = crossings(crossing_count).size();
                    count < crossing_count) {
                    crossing_count = count;
                    best = position;
                }
            }
        position = best;
    }

private:
    double lowest_height() const {
        double lowest = HUGE_VAL;
        for (const std::uint32_t triangle : fan_)
            lowest = std::min(lowest,
                              facet_of(mesh_.positions, mesh_.triangles[triangle]).least_height());
        return lowest;
    }

    Mesh& mesh_;
    const TriangleGrid& grid_;
    std::uint32_t vertex_;
    double size_ = 0;
    std::vector<std::uint32_t> fan_;
    /// The fan is among them. Its triangles have a box that holds them wherever they move.
    std::vector<std::pair<std::uint32_t, Box>> others_;
};

} // namespace

std::size_t untangle(Mesh& mesh, double min_height, const Progress& progress) {
    constexpr std::string_view stage = "untangling";
    report(progress, stage, 0);
    TriangleGrid grid(mesh, 2 * typical_edge(mesh));
    const auto at_first = grid.crossings();
    Pairs left(at_first.begin(), at_first.end());
    for (int sweep = 0; sweep < most_sweeps && !left.empty(); ++sweep) {
        std::set<std::uint32_t> suspects;
        for (const auto& [one, other] : left)
            for (const std::uint32_t triangle : {one, other})
                suspects.insert(mesh.triangles[triangle].begin(), mesh.triangles[triangle].end());
        const std::size_t before = left.size();
        for (const std::uint32_t vertex : suspects) {
            report(progress, stage, 1 - double(left.size()) / double(at_first.size()));
            Surroundings around(mesh, grid, vertex);
            const Pairs own = around.crossings();
            if (own.empty())
                continue;
            around.improve(own.size(), min_height);
            for (const auto& pair : own)
                left.erase(pair);
            left.merge(around.crossings());
            for (const std::uint32_t triangle : around.fan())
                grid.note_move(triangle);
        }
        if (left.size() == before)
            break;
    }
    return left.size();
}

} // namespace isomarch
