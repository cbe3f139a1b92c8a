#include <isomarch/blur.hpp>
#include <isomarch/labels.hpp>

#include "tests/engine/geometry/jobs.hpp"
#include "tests/support/volumes.hpp"

#include <cmath>
#include <limits>
#include <numbers>

using namespace isomarch;
using namespace isomarch::test;

namespace {

std::vector<std::byte> bytes_of(const Volume& volume) {
    return {volume.bytes().begin(), volume.bytes().end()};
}

template <typename T>
Volume row(const std::vector<T>& samples) {
    return {Grid{{int(samples.size()), 1, 1}}, samples};
}

std::string listed(const Volume& volume) {
    std::string text;
    for (const Label& label : labels(volume))
        text += label.value.to_string() + " ";
    return text;
}

} // namespace

TEST_CASE("Labels are counted and boxed") {
    const Volume volume = tabulate<std::int16_t>({{6, 5, 4}}, [](const glm::ivec3& p) {
        if (p == glm::ivec3(5, 0, 3))
            return -3;
        return p.x >= 1 && p.x < 3 && p.y >= 2 && p.z == 1 ? 700 : 0;
    });
    REQUIRE(listed(volume) == "-3 0 700 ");
    const std::vector<Label> found = labels(volume);
    CHECK(found[0].region == Region{{5, 0, 3}, {1, 1, 1}});
    CHECK(found[1].sample_count == 113);
    CHECK(found[2].sample_count == 6);
    CHECK(found[2].region == Region{{1, 2, 1}, {2, 3, 1}});
}

TEST_CASE("Labels of 64 bits stay distinct") {
    constexpr auto top = std::numeric_limits<std::uint64_t>::max();
    const Volume volume = row<std::uint64_t>({top, top - 1, 1, top});
    CHECK(listed(volume) == "1 18446744073709551614 18446744073709551615 ");
    CHECK(bytes_of(label_mask(volume, LabelValue::parse("18446744073709551615"))) ==
          bytes_of(row<std::uint8_t>({1, 0, 0, 1})));
    CHECK(bytes_of(label_mask(volume, -1)) == bytes_of(row<std::uint8_t>({0, 0, 0, 0})));
    CHECK((LabelValue::parse("-9007199254740993") == -9'007'199'254'740'993));
    CHECK(LabelValue(-3).as<double>() == -3);
    CHECK(LabelValue::parse("18446744073709551615").as<double>() == 0x1p64);
    for (const char* text : {"", "1.5", "seven", "18446744073709551616"})
        check_error([&] { LabelValue::parse(text); }, ErrorCode::invalid_argument, "whole number");
}

TEST_CASE("Labels are values, so floats and scaled samples have them") {
    CHECK(listed(row<float>({2, NAN, -0.0F, 0, INFINITY})) == "0 2 ");

    const Volume stored = row<std::uint8_t>({0, 1, 2});
    VolumeInfo info = stored.info();
    info.slope = -2;
    info.intercept = 1;
    info.units = "mm";
    info.grid.to_world = Affine::from_spacing({1, 2, 3});
    const Volume mask = label_mask(stored.with_info(info), -1);
    CHECK(listed(stored.with_info(info)) == "-3 -1 1 ");
    CHECK(mask.value({1, 0, 0}) == 1);
    CHECK(mask.value({0, 0, 0}) == 0);
    CHECK(mask.grid() == info.grid);
    CHECK(mask.info().units == "mm");
}

TEST_CASE("A label that a scale factor has left beside its number is found") {
    const Volume floats = row<float>({0, 1.99997F, 2.3F, 37.21F});
    CHECK(label_mask(floats, 2).value({1, 0, 0}) == 1);
    CHECK(label_mask(floats, 2).value({2, 0, 0}) == 0);
    CHECK(listed(row<float>({0, 1.99997F, 37.21F})) == "0 2 37 ");
    check_error([] { labels(row<float>({0, 0.1F, 0.9F, 1})); }, ErrorCode::invalid_argument, "0.1");

    const int most = GENERATE(43, 116, 200, 254);
    const Volume bytes = tabulate<std::uint8_t>(
        {{3, most + 1, 1}}, [&](glm::ivec3 p) { return std::lround(p.y * 255.0 / most); });
    VolumeInfo info = bytes.info();
    info.slope = most / 255.0;
    const std::vector<Label> found = labels(bytes.with_info(info));
    REQUIRE(std::ssize(found) == most + 1);
    for (const Label& label : found)
        CHECK(label.value == label.region.origin[1]);
}

TEST_CASE("A set of labels is a list with ranges") {
    const auto mask_of = [](std::string_view text) {
        const Volume mask =
            label_set_mask(row<int>({-5, -2, 0, 1, 2, 9, 10, 15, 16}), LabelSet::parse(text));
        std::string bits;
        for (const std::byte bit : mask.bytes())
            bits += bit == std::byte{0} ? '.' : 'x';
        return bits;
    };
    CHECK(mask_of("1, 2,10-15") == "...xx.xx.");
    CHECK(mask_of("-5--2") == "xx.......");
    CHECK(mask_of("-2-1") == ".xxx.....");
    CHECK(mask_of("nonzero") == "xx.xxxxxx");
    CHECK(LabelSet::parse("-7").single() == LabelValue(-7));
    for (const char* const wrong : {"", "1,", "1-", "5-2", "1.5", "1-2-3"})
        check_error([&] { mask_of(wrong); }, ErrorCode::invalid_argument, "label");
}

TEST_CASE("Hundreds of specks are labels") {
    const Volume specks = tabulate<std::uint16_t>({{20, 20, 10}}, [](glm::ivec3 p) {
        return p % 2 == glm::ivec3(0) ? 1 + p.x + 20 * p.y + 400 * p.z : 0;
    });
    CHECK(labels(specks).size() == 501);
}

TEST_CASE("A scan is not a segmentation, but an atlas of many labels is") {
    const Grid grid{{40, 20, 20}};
    const Volume scan = tabulate<std::uint8_t>(
        grid, [](const glm::ivec3& p) { return p.z < 10 ? 0 : (p.x * 37 + p.y * 11) % 256; });
    const Volume atlas = tabulate<std::uint16_t>(
        grid, [](const glm::ivec3& p) { return p.x / 4 + p.y / 2 * 10 + p.z / 2 * 100; });
    CHECK(labels(atlas).size() == 1000);
    check_error([&] { labels(scan); }, ErrorCode::invalid_argument, "not a segmentation");
    check_error([] { labels(row<float>({1, 0.25})); }, ErrorCode::invalid_argument, "0.25");
}

TEST_CASE("A smooth hill of whole numbers is not a segmentation, but numbered stripes are") {
    const Grid grid{{600, 2, 2}};
    const Volume hill =
        tabulate<std::uint8_t>(grid, [](const glm::ivec3& p) { return std::abs(p.x - 300) / 3; });
    check_error([&] { labels(hill); }, ErrorCode::invalid_argument, "not a segmentation");
    CHECK(labels(tabulate<std::uint8_t>(grid, [](const glm::ivec3& p) {
              return p.x / 3;
          })).size() == 200);
}

TEST_CASE("Blurring a point gives a Gaussian") {
    constexpr double sigma = 1.5;
    const Volume point = tabulate<std::uint8_t>(
        {{23, 25, 27}}, [](const glm::ivec3& p) { return p == glm::ivec3(11, 12, 13); });
    const Volume blurred = blur(point, sigma);
    CHECK(blurred.info().type == SampleType::float32);
    for (const auto [x, y, z] : {Int3{0, 0, 0}, {2, 0, 0}, {0, -3, 0}, {0, 0, 1}, {-1, 2, -2}})
        CHECK(blurred.value({11 + x, 12 + y, 13 + z}) ==
              Approx(std::exp(-(x * x + y * y + z * z) / (2 * sigma * sigma)) /
                     std::pow(sigma * std::sqrt(2 * std::numbers::pi), 3))
                  .epsilon(1e-3));
}

TEST_CASE("Blur leaves a plateau exact, beside borders and samples that are not finite") {
    const Volume holed = tabulate({{7, 3, 5}}, [](const glm::ivec3& p) {
        return p == glm::ivec3(3, 1, 2) ? -INFINITY : 180.1F;
    });
    CHECK(bytes_of(blur(holed, GENERATE(0.0, 0.7, 20.0))) == bytes_of(holed));

    const Volume blurred = blur(row<float>({4, NAN, 4}), 1);
    CHECK(blurred.value({0, 0, 0}) == 4);
    CHECK(std::isnan(blurred.value({1, 0, 0})));
}

TEST_CASE("Blur applies the slope and keeps the inside") {
    const Volume stored = row<std::int8_t>({3, 3});
    VolumeInfo info = stored.info();
    info.slope = -2;
    info.inside = Side::below;
    const Volume blurred = blur(stored.with_info(info), 1);
    CHECK(blurred.value({0, 0, 0}) == -6);
    CHECK(blurred.info().inside == Side::below);
}

TEST_CASE("Blur keeps apart the values that a float cannot") {
    constexpr std::int64_t far = std::int64_t{1} << 40;
    CHECK(blur(row<std::int64_t>({far, far + 9, far + 2}), 0).value({2, 0, 0}) == far + 2);
    const double middle = blur(row<double>({0, 9, 0}), 1).value({1, 0, 0});
    CHECK(blur(row<double>({1e9, 1e9 + 9, 1e9}), 1).value({1, 0, 0}) - 1e9 == Approx(middle));
    CHECK(blur(row<double>({0, 9e200, 0}), 1).value({1, 0, 0}) == Approx(middle * 1e200));
}

TEST_CASE("A tile with its halo blurs as the whole volume does") {
    constexpr double sigma = 1.2;
    const int halo = blur_halo(sigma);
    const Volume volume = noise({30, 20, 20}, 1);
    const Volume tile =
        volume.crop({{10 - halo, 0, 9 - halo}, {7 + 2 * halo, 5 + halo, 3 + 2 * halo}});
    CHECK(bytes_of(blur(tile, sigma).crop({{halo, 0, halo}, {7, 5, 3}})) ==
          bytes_of(blur(volume, sigma).crop({{10, 0, 9}, {7, 5, 3}})));
}

TEST_CASE("Blurring reports, cancels and refuses a senseless sigma") {
    const Volume volume = noise({20, 20, 40}, 2);
    check_job([&](const Progress& progress) { return bytes_of(blur(volume, 1, {progress})); }, 1);
    for (const double sigma : {-1.0, 1e9, double(NAN)})
        check_error([&] { blur(volume, sigma); }, ErrorCode::invalid_argument, "sigma");
}
