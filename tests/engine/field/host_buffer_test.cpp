#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <isomarch/surface.hpp>

#include <bit>
#include <limits>

namespace isomarch::test {
namespace {

/// Odd, so that rows start within words.
constexpr Int3 odd_size{37, 35, 9};

template <typename T>
Volume counting_from(double least) {
    return tabulate<T>({odd_size},
                       [&](glm::ivec3 p) { return least + (p.x * 3 + p.y * p.z * 5) % 101; });
}

/// Holds samples at an offset that no device can bind.
struct HostsSamples {
    static constexpr std::size_t offset = 260;

    explicit HostsSamples(const Volume& volume)
        : size((volume.bytes().size() + 3) / 4 * 4), buffer(device(), "the host's", offset + size) {
        store(volume);
    }

    void store(const Volume& volume) const {
        std::vector bytes(volume.bytes().begin(), volume.bytes().end());
        bytes.resize(size);
        buffer.write(bytes, offset);
    }

    BufferSlice slice() const { return to_slice(device(), buffer.range(offset, size)); }

    std::size_t size;
    gpu::Buffer buffer;
};

void check_in_place(const Volume& volume, double level, Method method = Method::scan) {
    CAPTURE(name(volume.info().type), level);
    const HostsSamples samples(volume);
    Surface surface(gpu(), {method});
    surface.extract(Field::from_buffer(gpu(), samples.slice(), volume.info()),
                    {.level = level, .cap = true});
    CHECK(difference(surface.read(), reference_mesh(volume, level, volume.info().inside, true),
                     volume.grid().to_world) == "");
}

} // namespace

TEST_CASE("a host's buffer is meshed in place, whatever its type") {
    check_in_place(counting_from<std::uint8_t>(150), 200.3);
    check_in_place(counting_from<std::int8_t>(-70), -20.3);
    check_in_place(counting_from<std::uint16_t>(65'400), 65'450);
    check_in_place(counting_from<std::int16_t>(-32'768), -32'700.5);
    check_in_place(counting_from<std::uint32_t>(2'147'483'600), 2'147'483'650.25);
    check_in_place(counting_from<std::int32_t>(-2'000'000'000), -1'999'999'950);

    // These are the bits of halves from 1 up.
    const Volume bits = counting_from<std::uint16_t>(0x3c00);
    check_in_place(bits.with_info({bits.grid(), SampleType::float16}), 1.05);
    const Volume floats = counting_from<float>(0);
    const Grid mirrored{odd_size, Affine::from_spacing({-2, 1, 3})};
    for (const Method method : all_methods)
        check_in_place(floats.with_info({mirrored, SampleType::float32, -2, 10, Side::below}),
                       -90.5, method);
}

TEST_CASE("32-bit integers are on the right side of a level at or beyond their ends") {
    using Limits = std::numeric_limits<std::int32_t>;
    const Volume ends = tabulate<std::int32_t>({{5, 4, 3}}, [](glm::ivec3 p) {
        return (p.x + p.y) % 3 == 0 ? Limits::min() : Limits::max();
    });
    for (const double level : {-3e9, -2147483648.0, 0.0, 2147483647.0, 2147483647.5})
        for (const Side inside : {Side::above, Side::below})
            check_in_place(ends.with_info({ends.grid(), SampleType::int32, 1, 0, inside}), level);
}

TEST_CASE("a field follows the host's buffer, and leaves out its missing samples") {
    const Volume holed = tabulate({odd_size}, [](glm::ivec3 p) {
        return p.x == 9 && p.y < 20 ? std::nanf("") : float(p.x + p.y + p.z) - 30.5F;
    });
    const HostsSamples samples(counting_from<float>(-50));
    Field field = Field::from_buffer(gpu(), samples.slice(), holed.info());
    Surface surface(gpu());
    Surface expected(gpu());
    for (int run = 0; run < 2; ++run)
        surface.extract(field);
    samples.store(holed);
    surface.extract(field, {.missing = Missing::skip});
    expected.extract(Field(gpu(), holed), {.missing = Missing::skip});
    CHECK(difference(surface.read(), expected.read(), {}, to_the_bit) == "");
    check_error([&] { field.update({}, holed); }, ErrorCode::invalid_argument, "host's");
}

TEST_CASE("a slice that cannot hold the samples is refused") {
    const HostsSamples samples(counting_from<float>(0));
    const auto refuses = [](const BufferSlice& slice, const VolumeInfo& info, ErrorCode code,
                            std::string_view words) {
        check_error([&] { return Field::from_buffer(gpu(), slice, info); }, code, words);
    };
    refuses(samples.slice(), {{{37, 35, 10}}}, ErrorCode::invalid_argument, "the slice has");
    refuses(samples.slice(), {{{2, 2, 2}}, SampleType::float64}, ErrorCode::unsupported, "32 bits");
    refuses({0, 0, 64}, {{{2, 2, 2}}}, ErrorCode::invalid_argument, "names no buffer");
    const LoweredLimits limits({.storage_block_bytes = 4096});
    refuses(samples.slice(), {{odd_size}}, ErrorCode::too_large, "at most 4096 bytes");
}

} // namespace isomarch::test
