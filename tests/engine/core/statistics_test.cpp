#include <isomarch/color.hpp>
#include <isomarch/histogram.hpp>

#include "tests/support/catch.hpp"

#include <cmath>

namespace isomarch::test {

TEST_CASE("Mean, deviation and percentiles are those of the finite values") {
    const Volume volume({{7, 1, 1}}, std::vector<double>{4, NAN, -2, 4, 1e-300, INFINITY, 14});
    CHECK(histogram(volume).mean == Approx(4));
    CHECK(histogram(volume).standard_deviation == Approx(std::sqrt(152.0 / 5)));
    for (const auto& [percent, value] :
         {std::pair(0.0, -2.0), {12.5, -1}, {25, 1e-300}, {60, 4}, {95, 12}, {100, 14}})
        CHECK(percentile(volume, percent) == Approx(value));

    const Volume scaled = Volume({{3, 1, 1}}, std::vector<std::uint8_t>{0, 1, 9})
                              .with_info({{{3, 1, 1}}, SampleType::uint8, -2, 1e9});
    CHECK(percentile(scaled, 75) == 1e9 - 1);
    CHECK(histogram(scaled).standard_deviation == Approx(2 * std::sqrt(146.0) / 3));

    check_error([&] { return percentile(volume, 101); }, ErrorCode::invalid_argument, "100");
    check_error([] { return percentile({{{1, 1, 1}}, std::vector{NAN}}, 50); }, ErrorCode::bad_data,
                "finite");
}

TEST_CASE("A colour scale blends between its stops, and keeps its ends beyond them") {
    const ColorScale grey(Colormap::grey, 10, 20);
    CHECK(grey.color_of(12.5) == Float3{0.25, 0.25, 0.25});
    CHECK(grey.color_of(-HUGE_VAL) == Float3{0, 0, 0});
    CHECK(grey.color_of(99) == Float3{1, 1, 1});
    CHECK(grey.color_of(NAN) == neutral_color);
    CHECK(ColorScale(Colormap::grey, 20, 10).color_of(12.5) == Float3{0.75, 0.75, 0.75});
    CHECK(ColorScale(Colormap::grey, 3, 3).color_of(3) == Float3{1, 1, 1});
    check_error([] { return ColorScale(Colormap::grey, 0, NAN); }, ErrorCode::invalid_argument,
                "finite");
}

} // namespace isomarch::test
