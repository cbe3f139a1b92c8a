#include "engine/geometry/volume/label_parts.hpp"
#include "engine/jobs/input/input.hpp"
#include "engine/jobs/input/sources.hpp"
#include "tests/engine/jobs/inputs.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/blur.hpp>

namespace isomarch::test {
namespace {

Volume blocks() {
    return tabulate<std::int16_t>(
        {{23, 17, 19}}, [](glm::ivec3 p) { return p.x / 8 - 3 * (p.y / 9) + 10 * (p.z / 7); });
}

} // namespace

TEST_CASE("An input is cropped, then masked, then blurred, in boxes as it is whole") {
    const Folder folder;
    const jobs::InputOptions options{
        .crop = Region{{3, 2, 1}, {15, 14, 13}}, .label = LabelSet(1), .blur = 0.8};
    const Volume expected = blur(label_mask(blocks().crop(*options.crop), 1), options.blur);
    const jobs::Input input = jobs::load_input(save_raw(folder, blocks()), options);
    CHECK(input.volume->grid() == expected.grid());
    CHECK(std::ranges::equal(input.volume->bytes(), expected.bytes()));
    CHECK_FALSE(input.is_reduced());
    CHECK(jobs::default_level(input, histogram(expected)) == 0.5);

    const Region box{{4, 0, 5}, {6, 9, 3}};
    const VolumeSource source =
        jobs::with_steps(jobs::cropped(source_of(blocks()), *options.crop), options);
    CHECK(std::ranges::equal(source.read(box).bytes(), expected.crop(box).bytes()));
}

TEST_CASE("An input beyond the limits keeps evenly spaced samples, in their place") {
    const Folder folder;
    const Volume full = noise({41, 20, 9}, 1);
    jobs::InputOptions options{.read = {.spacing = Double3{1, 1, 4}}};
    Int3 stride{};
    SECTION("too long") {
        options.limits.side = 20;
        stride = {3, 1, 1};
    }
    SECTION("too many bytes: thick slices stay") {
        options.limits.bytes = 8000;
        stride = {2, 2, 1};
    }
    const jobs::Input input = jobs::load_input(save_raw(folder, full), options);
    REQUIRE(input.stride == stride);
    CHECK(input.is_reduced());
    CHECK(input.full_size == full.grid().size);
    CHECK(input.volume->bytes().size() <= options.limits.bytes);
    const Volume expected = tabulate(input.volume->grid(), [&](glm::ivec3 p) {
        const auto [x, y, z] = input.volume->grid().to_world.apply({1. * p.x, 1. * p.y, 1. * p.z});
        return full.value({int(x), int(y), int(z / 4)});
    });
    CHECK(std::ranges::equal(input.volume->bytes(), expected.bytes()));
}

TEST_CASE("Slabs give the histogram and the labels of the whole volume") {
    const Volume volume = blocks();
    const VolumeSource source = source_of(volume);
    const Progress silent;
    const VolumeParts slabs = jobs::slabs_of(source, 2000, silent);

    const Histogram found = histogram(slabs);
    const Volume as_floats =
        tabulate(volume.grid(), [&](glm::ivec3 p) { return volume.value({p.x, p.y, p.z}); });
    CHECK(found.lowest == -3);
    CHECK(found.highest == 22);
    CHECK(found.bins == histogram(as_floats).bins);

    CHECK(std::ranges::equal(labels(slabs), labels(volume), [](const Label& a, const Label& b) {
        return a.value == b.value && a.sample_count == b.sample_count && a.region == b.region;
    }));
}

} // namespace isomarch::test
