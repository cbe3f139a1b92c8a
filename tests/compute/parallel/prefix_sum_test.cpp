#include <isomarch/prefix_sum.hpp>

#include "compute/parallel/layout.hpp"
#include "tests/compute/parallel/host_buffer.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <numeric>
#include <random>

namespace isomarch::test {
namespace {

using parallel::max_segments;
using parallel::values_per_row;
using parallel::values_per_tile;

/// Sums values of one buffer into the same buffer, and checks that its other words stay.
void check_sum(std::size_t count, std::size_t input_start, std::size_t output_start) {
    CAPTURE(count, input_start, output_start);
    Words words(std::max(input_start, output_start) + count + 5);
    std::ranges::generate(words, [random = std::minstd_rand(unsigned(count))]() mutable {
        return std::uint32_t(random() * 3);
    });
    const gpu::Buffer buffer = host_buffer(words);
    PrefixSum sum(gpu());
    sum.run(part(buffer, input_start * 4, count * 4), part(buffer, output_start * 4, count * 4));

    const std::span input = std::span(words).subspan(input_start, count);
    CHECK(contents(sum.total()) == Words{std::accumulate(input.begin(), input.end(), 0U)});
    std::exclusive_scan(input.begin(), input.end(), &words[output_start], 0U);
    const Words found = contents(whole(buffer));
    const std::size_t first_difference = std::ranges::mismatch(found, words).in1 - found.begin();
    CHECK(first_difference == words.size());
}

void check_around(std::size_t boundary) {
    for (std::size_t count = boundary - 5; count <= boundary + 5; ++count) {
        check_sum(count, 0, 0);
        check_sum(count, 0, 2 * boundary + 4);
    }
}

} // namespace

TEST_CASE("prefix sums are right around every boundary of a tile") {
    for (std::size_t count = 0; count <= 300; ++count)
        check_sum(count, 0, 0);
    for (std::size_t rows = 1; rows <= 9; ++rows)
        check_around(rows * values_per_row);
}

TEST_CASE("prefix sums are right where segments outnumber invocations, and where they lengthen") {
    for (const std::size_t tiles : {257U, max_segments}) {
        check_sum(tiles * values_per_tile, 0, 0);
        check_sum(tiles * values_per_tile + 1, 0, 0);
    }
}

TEST_CASE("prefix sums start at any word") {
    const std::size_t count = 2 * values_per_tile + 7;
    for (const std::size_t input : {0, 1, 2, 3, 4, 63, 64, 65}) {
        check_sum(count, input, input);
        for (std::size_t gap = 0; gap < 4; ++gap)
            check_sum(count, input, input + count + gap);
    }
    check_sum(count, count + 1, 1);
}

TEST_CASE("prefix sums carry on from one storage block to the next") {
    const std::size_t block = std::size_t{3} * values_per_tile;
    const LoweredLimits limits({.storage_block_bytes = block * 4});
    const std::size_t piece = block - gpu::range_alignment / 4;
    for (const std::size_t boundary : {piece, block, 3 * piece})
        check_around(boundary);
    check_sum(10 * block, 63, 10 * block + 65);
}

TEST_CASE("a prefix sum may exceed the storage block that OpenGL guarantees") {
    check_sum(gpu::Limits{}.storage_block_bytes / 4 + 1000, 4, 4);
}

TEST_CASE("each prefix sum starts afresh") {
    const gpu::Buffer input = host_buffer({3, 1, 4});
    const gpu::Buffer output = host_buffer({9, 9, 9});
    PrefixSum sum(gpu());
    sum.run(whole(input), whole(output));
    sum.run(whole(output), whole(input));
    CHECK(contents(whole(input)) == Words{0, 0, 3});
    CHECK(contents(sum.total()) == Words{7});
    sum.run(part(input, 0, 0), part(output, 0, 0));
    CHECK(contents(sum.total()) == Words{0});
}

TEST_CASE("a prefix sum refuses slices that make no sense") {
    const gpu::Buffer buffer = host_buffer(Words(8, 1));
    const auto at = std::bind_front(part, std::cref(buffer));
    const auto refuses = [](BufferSlice input, BufferSlice output, std::string_view words) {
        check_error([&] { PrefixSum(gpu()).run(input, output); }, ErrorCode::invalid_argument,
                    words);
    };
    refuses({0, 0, 4}, at(0, 4), "names no buffer");
    refuses(at(2, 4), at(8, 4), "multiples of 4");
    if (gpu().backend() == Backend::opengl) // Vulkan does not tell a buffer's size.
        refuses(at(0, 8), at(28, 8), "do not fit");
    refuses(at(std::size_t(-4), 8), at(0, 8), "do not fit");
    refuses(at(0, 8), at(16, 4), "output has 4");
    refuses(at(4, 16), at(0, 16), "overlap");
    CHECK(contents(whole(buffer)) == Words(8, 1));
}

} // namespace isomarch::test
