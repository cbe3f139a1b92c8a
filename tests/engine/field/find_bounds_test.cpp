#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

#include <isomarch/field.hpp>

#include <algorithm>

namespace isomarch::test {
namespace {

Bounds bounds_around(const std::string& expression, double level = 0) {
    return find_bounds(FieldShader(gpu(), "float map(vec3 p) { return " + expression + "; }"),
                       level);
}

} // namespace

TEST_CASE("the bounds that are found hold a shape closely, at any size and place") {
    struct Shape {
        const char* expression;
        double level;
        Bounds exact;
    };
    const Shape shape =
        GENERATE(Shape{"length(p - vec3(100, -30, 7)) - 1.0", 0, {{99, -31, 6}, {101, -29, 8}}},
                 Shape{"length(p) - 1.0", 2, {{-3, -3, -3}, {3, 3, 3}}},
                 Shape{"length(p) - 0.001", 0, {{-0.001, -0.001, -0.001}, {0.001, 0.001, 0.001}}},
                 Shape{"min(length(p) - 5.0, distance(p, vec3(60, 0, 0)) - 0.5)",
                       0,
                       {{-5, -5, -5}, {60.5, 5, 5}}},
                 Shape{"abs(length(p) - 5.0) - 0.001", 0, {{-5, -5, -5}, {5, 5, 5}}},
                 Shape{"0.3679 - exp(-dot(p, p))", 0, {{-1, -1, -1}, {1, 1, 1}}},
                 Shape{"9.0 - dot(p, p)", 0, {{-3, -3, -3}, {3, 3, 3}}});
    CAPTURE(shape.expression);
    const Bounds found = bounds_around(shape.expression, shape.level);
    for (int axis = 0; axis < 3; ++axis) {
        CHECK(found.lower[axis] < shape.exact.lower[axis]);
        CHECK(found.upper[axis] > shape.exact.upper[axis]);
        CHECK(found.upper[axis] - found.lower[axis] <
              1.35 * (shape.exact.upper[axis] - shape.exact.lower[axis]));
    }
}

TEST_CASE("flat and long shapes have bounds too") {
    const auto [expression, reach] = GENERATE(table<std::string, Double3>(
        {{"length(vec2(length(p.xy) - 1.0, p.z)) - 0.1", {1.1, 1.1, 0.1}},
         {"length(vec2(length(p.xz) - 9.0, p.y)) - 0.02", {9.02, 0.02, 9.02}},
         {"length(vec3(abs(p.x) - 40.0, p.yz)) - 1.0", {41, 1, 1}},
         {"length(vec3(max(abs(p.x) - 10.0, 0.0), p.yz)) - 0.1", {10.1, 0.1, 0.1}},
         {"length(max(abs(p) - vec3(50, 0.5, 50), 0.0)) - 0.1", {50.1, 0.6, 50.1}}}));
    CAPTURE(expression);
    const Bounds found = bounds_around(expression);
    for (int axis = 0; axis < 3; ++axis) {
        const double least = std::min(found.upper[axis], -found.lower[axis]);
        const double most = std::max(found.upper[axis], -found.lower[axis]);
        CHECK(least > reach[axis]);
        CHECK(most < reach[axis] + 0.2 * std::ranges::max(reach));
    }
}

TEST_CASE("a shape without end, or none at all, has no bounds") {
    const auto [expression, words] = GENERATE(
        table<std::string, std::string>({{"p.y", "does not end along x, z,"},
                                         {"length(p.xz) - 0.2", "does not end along y,"},
                                         {"max(length(p.xz) - 1.0, -p.y)", "does not end along y,"},
                                         {"dot(sin(p), cos(p.yzx))", "does not end along x, y, z,"},
                                         {"length(mod(p, 4.0) - 2.0) - 0.1", "does not end"},
                                         {"length(p) + 1.0", "no surface"}}));
    CAPTURE(expression);
    check_error([&text = expression] { bounds_around(text); }, ErrorCode::bad_data, words);
}

} // namespace isomarch::test
