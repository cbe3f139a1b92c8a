#include "engine/geometry/mesh/fans.hpp"

#include "engine/cpu/allocate.hpp"
#include "engine/geometry/mesh/shapes.hpp"

#include <numeric>

namespace isomarch {

Fans::Fans(const Mesh& mesh) {
    cpu::allocate(starts_, mesh.positions.size() + 1);
    for (const Triangle& triangle : mesh.triangles)
        if (!is_collapsed(triangle))
            for (const std::uint32_t vertex : triangle)
                ++starts_[vertex];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    cpu::allocate(triangles_, starts_.back());
    cpu::allocate(neighbours_, starts_.back());
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index)
        if (const Triangle triangle = mesh.triangles[index]; !is_collapsed(triangle))
            for (int corner = 0; corner < 3; ++corner) {
                const std::size_t place = --starts_[triangle[corner]];
                triangles_[place] = index;
                neighbours_[place] = triangle[(corner + 1) % 3];
            }
}

bool lies_flat(const Mesh& mesh, const Fans& fans, std::uint32_t vertex, double clearance) {
    constexpr std::size_t most_blades = 16;
    const std::span fan = fans[vertex];
    if (fan.empty() || fan.size() > most_blades)
        return false;

    struct Blade {
        glm::dvec3 from, to, normal;
    };
    std::array<Blade, most_blades> blades; // NOLINT(*-member-init): filled as far as it is read.
    const glm::dvec3 hub = to_glm(mesh.positions[vertex]);
    glm::dvec3 up(0);
    double square_reach = 0;
    std::uint64_t balance = 0;
    for (std::size_t index = 0; index < fan.size(); ++index) {
        const auto [a, b, c] = mesh.triangles[fan[index]];
        const std::uint32_t from = fans.neighbours(vertex)[index];
        const std::uint32_t to = a ^ b ^ c ^ vertex ^ from;
        Blade& blade = blades[index];
        blade.from = to_glm(mesh.positions[from]) - hub;
        blade.to = to_glm(mesh.positions[to]) - hub;
        blade.normal = glm::cross(blade.from, blade.to);
        up += blade.normal;
        square_reach = std::max(square_reach, square_length(blade.from));
        balance += scramble(from) - scramble(to);
    }

    // No side is longer than twice the reach, so a blade that shows this area is high enough.
    const double least_area = 2 * clearance * std::sqrt(square_reach * square_length(up));
    const glm::dvec3 across = glm::cross(up, blades[0].from + blades[0].to);
    int turns = 0;
    bool is_upright = true;
    for (const Blade& blade : std::span(blades).first(fan.size())) {
        is_upright &= glm::dot(blade.normal, up) > least_area;
        turns += int(glm::dot(blade.from, across) < 0) & int(glm::dot(blade.to, across) >= 0);
    }
    return is_upright && turns == 1 && balance == 0;
}

} // namespace isomarch
