#pragma once

#include <isomarch/extract_options.hpp>
#include <isomarch/field_probe.hpp>
#include <isomarch/mesh.hpp>

#include <glm/mat4x4.hpp>

namespace isomarch {

struct SurfacePoint {
    glm::dvec3 position{0};
    /// Outward and of unit length, or zero if the surface was not found.
    glm::dvec3 normal{0};

    bool is_found() const { return normal != glm::dvec3(0); }
};

/// The surface that an extraction stands for, cap included. It refers to the field and the grid.
class TrueSurface {
public:
    TrueSurface(const FieldProbe& field, const Grid& grid, const ExtractOptions& options);

    double step() const { return step_; }
    /// Where it crosses the grid edge of each vertex. One that is not found stays where it is.
    std::vector<SurfacePoint> along_edges(const Mesh& mesh) const;
    /// Follows the gradient from each point.
    std::vector<SurfacePoint> near(const std::vector<glm::dvec3>& starts) const;

private:
    struct Reading {
        /// Positive outside, and right to first order. It may be infinite.
        double distance;
        glm::dvec3 normal;
    };

    Reading reading_of(const FieldPoint& found, const glm::dvec3& point) const;
    std::vector<Reading> read(const std::vector<Double3>& points) const;
    /// Asks about each point until it is on the surface, or `advance`, which moves it, returns
    /// false.
    template <typename Advance>
    void search(std::vector<SurfacePoint>& points, int most_rounds, const Advance& advance) const;

    const FieldProbe& field_;
    const Grid& grid_;
    ExtractOptions options_;
    glm::dmat4 to_grid_;
    double step_;
};

} // namespace isomarch
