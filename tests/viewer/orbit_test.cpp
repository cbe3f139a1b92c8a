#include "tests/support/catch.hpp"
#include "viewer/model/view/orbit.hpp"

#include <glm/geometric.hpp>

namespace isomarch::test {

TEST_CASE("An orbit fits its points, and zooms and pans under the cursor") {
    const std::vector<glm::dvec3> points{{1e6, 0, 0}, {1e6 + 9, 1, 0}, {1e6, 2, 3}};
    const double aspect = GENERATE(0.4, 2.0);
    viewer::Orbit orbit;
    orbit.set_up_axis(GENERATE(1, 2));
    orbit.set_angles(35, 20);
    orbit.fit(points);
    orbit.set_aspect(aspect);
    double fullest = 0;
    for (const glm::dvec3& point : points) {
        const glm::dvec2 place = orbit.project(point);
        fullest = std::max({fullest, 2 * std::abs(place.x) / aspect, 2 * std::abs(place.y)});
    }
    CHECK(fullest > 0.8);
    CHECK(fullest < 1);
    CHECK(orbit.axes()[1][orbit.up_axis()] > 0.9);

    const glm::dvec3 spot = orbit.target() + orbit.axes() * glm::dvec3(1, -0.5, 0);
    const glm::dvec2 cursor = orbit.project(spot);
    orbit.zoom(0.5, cursor);
    CHECK(glm::distance(orbit.project(spot), cursor) < 1e-9);
    orbit.pan({0.1, 0.2});
    CHECK(glm::distance(orbit.project(spot), cursor + glm::dvec2(0.1, 0.2)) < 1e-9);
}

} // namespace isomarch::test
