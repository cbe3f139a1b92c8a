// A small picture for a notebook. It is drawn on the CPU, since starting a GPU would take longer
// and keep forks of the process from using one.
#include "engine/bindings/c/handles.hpp"
#include "engine/core/color_bytes.hpp"
#include "engine/geometry/mesh/shapes.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <stb_image_write.h>

namespace isomarch::python {
namespace {

constexpr int picture_side = 480;
constexpr int samples_a_side = 2;
constexpr int canvas_side = picture_side * samples_a_side;

/// On the canvas, with z towards the eye.
std::vector<glm::vec3> project(const Mesh& mesh, const glm::dmat3& view) {
    Box box;
    for (const Double3& position : mesh.positions)
        box.include(view * to_glm(position));
    const glm::dvec3 extent = box.upper - box.lower;
    const double scale = 0.94 * canvas_side / std::max(extent.x, extent.y);
    std::vector<glm::vec3> points;
    points.reserve(mesh.positions.size());
    for (const Double3& position : mesh.positions)
        points.emplace_back((view * to_glm(position) - (box.lower + extent / 2.0)) * scale +
                            canvas_side / 2.0);
    return points;
}

glm::vec3 shade(const glm::vec3& color, const glm::vec3& normal) {
    const glm::vec3 light = glm::normalize(glm::vec3(-0.4, 0.6, 0.7));
    const float lit = std::max(glm::dot(normal.z < 0 ? -normal : normal, light), 0.0F);
    return color * (0.25F + 0.25F * std::abs(normal.z) + 0.55F * lit);
}

class Canvas {
public:
    /// `paint` takes the weights of the corners.
    template <typename Paint>
    void fill(const glm::mat3& corners, const Paint& paint) {
        const glm::vec3 lower = glm::ceil(glm::min(corners[0], glm::min(corners[1], corners[2])));
        const glm::vec3 upper = glm::max(corners[0], glm::max(corners[1], corners[2]));
        const bool is_finite =
            lower.x >= 0 && lower.y >= 0 && upper.x < canvas_side && upper.y < canvas_side;
        if (!is_finite)
            return;
        for (int y = int(lower.y); y <= int(upper.y); ++y)
            for (int x = int(lower.x); x <= int(upper.x); ++x) {
                const glm::mat3 rows = glm::transpose(corners);
                const glm::vec3 areas = glm::cross(rows[0] - float(x), rows[1] - float(y));
                const glm::vec3 weights = areas / (areas.x + areas.y + areas.z);
                Sample& sample = samples_[y * canvas_side + x];
                if (const float height = glm::dot(weights, rows[2]);
                    weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && height > sample.height)
                    sample = {height, glm::vec4(paint(weights), 1)};
            }
    }

    /// From the top, and clear where nothing is.
    std::vector<std::uint8_t> rgba() const {
        std::vector<std::uint8_t> bytes;
        for (int y = canvas_side - samples_a_side; y >= 0; y -= samples_a_side)
            for (int x = 0; x < canvas_side; x += samples_a_side) {
                glm::vec4 sum(0);
                for (int i = 0; i < samples_a_side * samples_a_side; ++i)
                    sum += samples_[(y + i / samples_a_side) * canvas_side + x + i % samples_a_side]
                               .color;
                std::ranges::copy(to_color_bytes(to_array(glm::vec3(sum) / std::max(sum.a, 1.0F))),
                                  std::back_inserter(bytes));
                bytes.push_back(std::uint8_t(255 * sum.a / (samples_a_side * samples_a_side)));
            }
        return bytes;
    }

private:
    struct Sample {
        float height = -HUGE_VALF;
        glm::vec4 color{0};
    };

    std::vector<Sample> samples_{std::size_t{canvas_side} * canvas_side};
};

Canvas draw(const Mesh& mesh, bool has_y_up) {
    const glm::dvec3 eye = has_y_up ? glm::dvec3(0.6, 0.5, 1) : glm::dvec3(0.6, 1, 0.5);
    const glm::dmat3 view(glm::lookAt(eye, {}, glm::dvec3(0, has_y_up, !has_y_up)));
    const std::vector<glm::vec3> points = project(mesh, view);
    const MeshAttribute* const colors = mesh.attribute(color_attribute);
    const bool is_smooth = !mesh.normals.empty() && mesh.crease_angle == 0;
    Canvas canvas;
    for (const Triangle& triangle : mesh.triangles) {
        const glm::mat3 corners(points[triangle[0]], points[triangle[1]], points[triangle[2]]);
        canvas.fill(corners, [&](const glm::vec3& weights) {
            glm::vec3 color(0);
            glm::vec3 normal(0);
            for (int corner = 0; corner < 3; ++corner) {
                const std::size_t vertex = triangle[corner];
                color += weights[corner] * (colors ? to_glm(c::triple(&colors->values[3 * vertex]))
                                                   : glm::vec3(0.87, 0.8, 0.7));
                if (is_smooth)
                    normal += weights[corner] * to_glm(mesh.normals[vertex]);
            }
            normal = is_smooth ? glm::mat3(view) * normal
                               : glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
            return shade(color, glm::normalize(normal));
        });
    }
    return canvas;
}

} // namespace

extern "C" isomarch_status isomarch_python_draw_png(const isomarch_mesh* mesh, int has_y_up,
                                                    stbi_write_func* take) {
    return c::guarded([&] {
        const std::vector<std::uint8_t> rgba = draw(c::mesh_of(mesh), has_y_up != 0).rgba();
        if (stbi_write_png_to_func(take, nullptr, picture_side, picture_side, 4, rgba.data(), 0) ==
            0)
            throw std::bad_alloc();
    });
}

} // namespace isomarch::python
