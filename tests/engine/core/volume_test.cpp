#include "tests/support/catch.hpp"

#include <isomarch/histogram.hpp>
#include <isomarch/volume.hpp>

#include <cmath>
#include <limits>
#include <numeric>

namespace isomarch::test {

TEST_CASE("a division of bounds puts samples at the centres and caps on the bounds") {
    const Bounds bounds{{-1, 0, 2}, {3, 2, 2.01}};
    const Grid grid = Grid::dividing(bounds, 8);
    CHECK(grid.size == Int3{8, 4, 1});
    CHECK(grid.to_world.apply({0, 0, 0})[0] == -0.75);
    for (int axis = 0; axis < 3; ++axis) {
        CHECK(grid.bounds().lower[axis] == Approx(bounds.lower[axis]).margin(1e-12));
        CHECK(grid.bounds().upper[axis] == Approx(bounds.upper[axis]));
    }
    check_error([] { Grid::dividing({{0, 1, 0}, {1, 0, 1}}, 8); }, ErrorCode::invalid_argument,
                "from 1 to 0 along y");
}

TEST_CASE("a crop keeps its values and its place in the world") {
    std::vector<std::int16_t> samples(60);
    std::iota(samples.begin(), samples.end(), 0);
    const Volume whole(Grid{{3, 4, 5}, Affine::from_spacing({2, 3, 4}, {10, 20, 30})}, samples);
    const Volume part = whole.crop({{1, 2, 3}, {2, 2, 2}});
    CHECK(part.value({1, 0, 1}) == 2 + 2 * 3 + 4 * 12);
    CHECK(part.grid().to_world.apply({0, 0, 0}) == Double3{12, 26, 42});
    check_error([&] { whole.crop({{2, 0, 0}, {2, 1, 1}}); }, ErrorCode::invalid_argument,
                "not within");
}

TEST_CASE("a volume refuses a description that cannot be meshed") {
    const std::vector<float> eight(8);
    const auto refuses = [&](const Grid& grid, std::string_view words) {
        check_error([&] { return Volume(grid, eight); }, ErrorCode::invalid_argument, words);
    };
    refuses({{2, 2, 3}}, "48 bytes");
    refuses({{2, 0, 2}}, "no samples");
    refuses({{2, 2, 2}, Affine::from_spacing({1, 0, 1})}, "spacing along y is zero");
    refuses({{2, 2, 2}, {{{{1, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}}}}}, "singular");
}

TEST_CASE("a histogram counts scaled, finite values") {
    constexpr float inf = std::numeric_limits<float>::infinity();
    const Volume stored(Grid{{6, 1, 1}}, std::vector<float>{0, 1, 1, 4, inf, std::nanf("")});
    const Histogram counts =
        histogram(stored.with_info({.grid = stored.grid(), .slope = -2, .intercept = 1}), 4);
    CHECK(counts.lowest == -7);
    CHECK(counts.highest == 1);
    CHECK(counts.bins == std::vector<std::uint64_t>{1, 0, 0, 3});
    CHECK(counts.non_finite == 2);
}

TEST_CASE("the suggested level is a round number between the two classes") {
    const auto level_of = [](const std::vector<double>& values) {
        return suggest_level(histogram(Volume(Grid{{int(values.size()), 1, 1}}, values)));
    };
    CHECK(level_of({0, 0, 0, 1}) == 0.5);
    CHECK(level_of({-1000, -990, -1010, 390, 410}) == -300);
    CHECK(level_of({1e-30, 3e-30}) == Approx(2e-30));
    CHECK(level_of({-3024, -3024, -1000, -990, -1010, -10, 10}) == -500);
    CHECK(level_of({-3024, -1000}) == -2000);
    CHECK(level_of({7, 7}) == 7);
}

} // namespace isomarch::test
