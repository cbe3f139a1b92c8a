#include "tests/support/reference_mesher.hpp"

#include "compute/base/case_table.hpp"
#include "engine/core/math.hpp"
#include "engine/core/mesh/unused_vertices.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

namespace isomarch::test {
namespace {

glm::ivec3 corner_offset(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}

class ReferenceMesher {
public:
    ReferenceMesher(Volume volume, double level, Side inside)
        : volume_(std::move(volume)), level_(level), inside_(inside) {}

    void add_cell(glm::ivec3 cell) {
        int pattern = 0;
        for (int corner = 0; corner < 8; ++corner)
            pattern |= int(is_inside(value(cell + corner_offset(corner)))) << corner;
        const CellCase& entry = case_table()[pattern];
        for (int i = 0; i < entry.triangle_count; ++i) {
            Triangle triangle{};
            std::ranges::transform(entry.triangles[i], triangle.begin(), [&](int edge) {
                return vertex_on(cell + corner_offset(edge_start(edge)), edge_axis(edge));
            });
            if (volume_.grid().to_world.determinant() < 0)
                std::ranges::reverse(triangle);
            mesh_.triangles.push_back(triangle);
        }
    }

    const Mesh& mesh() const { return mesh_; }

private:
    double value(glm::ivec3 p) const {
        return volume_.grid().contains({to_array(p), {1, 1, 1}})
                   ? volume_.value(to_array(p))
                   : std::numeric_limits<double>::quiet_NaN();
    }

    bool is_inside(double sample) const {
        return inside_ == Side::above ? sample >= level_ : sample < level_;
    }

    glm::dvec3 gradient(glm::ivec3 p) const {
        glm::dvec3 result(0);
        for (int axis = 0; axis < 3; ++axis) {
            const double before = value(p - corner_offset(1 << axis));
            const double after = value(p + corner_offset(1 << axis));
            if (std::isfinite(before) && std::isfinite(after))
                result[axis] = (after - before) / 2;
            else if (std::isfinite(before))
                result[axis] = value(p) - before;
            else if (std::isfinite(after))
                result[axis] = after - value(p);
        }
        return result;
    }

    std::uint32_t vertex_on(glm::ivec3 start, int axis) {
        const auto [known, is_new] =
            vertices_.try_emplace({to_array(start), axis}, std::uint32_t(vertices_.size()));
        if (!is_new)
            return known->second;

        const glm::ivec3 along = corner_offset(1 << axis);
        const double a = value(start);
        const double b = value(start + along);
        double fraction = 0.5;
        glm::dvec3 normal = glm::dvec3(along) * (is_inside(a) ? 1.0 : -1.0);
        if (std::isfinite(a) && std::isfinite(b)) {
            fraction =
                std::clamp(std::nearbyint((level_ - a) / (b - a) * 1024), 1.0, 1023.0) / 1024;
            const glm::dvec3 outward =
                glm::mix(gradient(start), gradient(start + along), fraction) *
                (inside_ == Side::above ? -1.0 : 1.0);
            const double agreement = glm::dot(outward, normal);
            const double largest =
                std::max({std::abs(outward.x), std::abs(outward.y), std::abs(outward.z)});
            const bool grazes = std::max(std::abs(b - a), -agreement) < 0.2917 * largest;
            if (agreement > 0 || grazes)
                normal = outward / largest;
        }
        const Affine& to_world = volume_.grid().to_world;
        mesh_.positions.push_back(
            to_world.apply(to_array(glm::dvec3(start) + fraction * glm::dvec3(along))));
        normal = glm::transpose(glm::inverse(glm::dmat3(to_glm(to_world)))) * normal;
        mesh_.normals.push_back(to_array(glm::vec3(glm::normalize(normal))));
        return known->second;
    }

    Volume volume_;
    double level_;
    Side inside_;
    std::map<std::pair<Int3, int>, std::uint32_t> vertices_;
    Mesh mesh_;
};

} // namespace

Mesh reference_mesh(const Volume& volume, double level, Side inside, bool cap) {
    ReferenceMesher mesher(volume, level, inside);
    const int margin = cap ? 1 : 0;
    const glm::ivec3 end = to_glm(volume.grid().size) - 1 + margin;
    for (int z = -margin; z < end.z; ++z)
        for (int y = -margin; y < end.y; ++y)
            for (int x = -margin; x < end.x; ++x)
                mesher.add_cell({x, y, z});
    return mesher.mesh();
}

Mesh reference_mesh_with_gaps(const Volume& volume, double level, Side inside, bool cap) {
    Mesh mesh = reference_mesh(volume, level, inside, cap);
    std::erase_if(mesh.triangles, [&](const Triangle& triangle) {
        glm::dvec3 middle(0);
        for (const std::uint32_t vertex : triangle)
            middle += to_glm(mesh.positions[vertex]) / 3.0;
        bool has_nan = false;
        for (int corner = 0; corner < 8; ++corner) {
            const Int3 p = to_array(glm::ivec3(glm::floor(middle)) +
                                    glm::ivec3(corner & 1, corner >> 1 & 1, corner >> 2));
            has_nan |= volume.grid().contains({p, {1, 1, 1}}) && std::isnan(volume.value(p));
        }
        return has_nan;
    });
    drop_unused_vertices(mesh);
    return mesh;
}

} // namespace isomarch::test
