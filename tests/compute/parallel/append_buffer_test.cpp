#include <isomarch/append_buffer.hpp>

#include "tests/compute/parallel/host_buffer.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace isomarch::test {
namespace {

/// A compute shader as a host would write it. It is given `sink`, `source` and `index`.
class Kernel {
public:
    Kernel(std::string_view body, std::string_view size = "local_size_x = 64",
           std::string_view type = "uint", const AppendGlslOptions& options = {}) {
        const std::string source =
            fmt::format("#version 450\n{0}layout({1}) in;\n"
                        "struct Spark {{ vec3 position; uint id; vec2 age; }};\n"
                        "ISOMARCH_APPEND_BUFFER(sink, {2}, 0)\n"
                        "ISOMARCH_APPEND_BUFFER(source, {2}, 5)\n"
                        "void main() {{ uint index = ISOMARCH_ITEM_INDEX; {3} }}",
                        append_glsl(gpu(), options), size, type, body);
        program_ = device().compile({"kernel", source});
    }

    void fill(const AppendBuffer& sink, unsigned groups) const {
        bind(sink, sink)->dispatch(*program_, {groups, 1, 1});
    }

    /// Runs the dispatch command of `source`.
    void drain(const AppendBuffer& source, const AppendBuffer& sink) const {
        bind(source, sink)
            ->dispatch_indirect(*program_, to_range(device(), source.dispatch_command()));
    }

private:
    static std::unique_ptr<gpu::Commands> bind(const AppendBuffer& source,
                                               const AppendBuffer& sink) {
        auto commands = device().record();
        commands->barrier(gpu::Use::storage);
        commands->provide({{"sink_block", to_range(device(), sink.whole())},
                           {"source_block", to_range(device(), source.whole())}});
        return commands;
    }

    std::unique_ptr<gpu::Program> program_;
};

Words sorted_items(AppendBuffer& buffer) {
    const std::uint32_t count = buffer.read_counts().items;
    Words items = contents(buffer.items());
    items.resize(count);
    std::ranges::sort(items);
    return items;
}

Words first_numbers(std::size_t count) {
    Words numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}

AppendBuffer holding(const Words& items) {
    AppendBuffer buffer(gpu(), 4, std::uint32_t(items.size() + 1));
    buffer.assign(std::as_bytes(std::span(items)));
    return buffer;
}

constexpr std::string_view move_all =
    "uint item; bool found = source_consume(true, item); sink_append(found, item);";

} // namespace

// Hidden, since it is for runs that are meant to take the subgroup path.
TEST_CASE("the snippet uses subgroups", "[.subgroups]") {
    REQUIRE(device().has_subgroup_sums());
    constexpr std::string_view probe =
        "\n#ifdef ISOMARCH_SUBGROUPS\nsink_append(true, 1u);\n#endif\n";
    for (const bool subgroups : {false, true}) {
        AppendBuffer sink(gpu(), 4, 1);
        Kernel(probe, "local_size_x = 1", "uint", {subgroups}).fill(sink, 1);
        CHECK(sink.read_counts().items == unsigned(subgroups));
    }
}

TEST_CASE("items are appended and consumed once each, in groups of any shape", "[append]") {
    const AppendGlslOptions options{.subgroups = GENERATE(true, false)};
    const unsigned width = GENERATE(1, 7, 33, 341);
    const std::string size = fmt::format("local_size_x = {}, local_size_y = 3", width);
    CAPTURE(options.subgroups, size);
    AppendBuffer first(gpu(), 4, 6000);
    AppendBuffer second(gpu(), 4, 6000);

    Kernel("sink_append(index % 3u == 1u, index / 3u);", size, "uint", options).fill(first, 17);
    const Words expected = first_numbers(std::size_t{17} * width);
    CHECK(sorted_items(first) == expected);

    first.write_commands({.group_size = 3 * width});
    Kernel(move_all, size, "uint", options).drain(first, second);
    CHECK(sorted_items(second) == expected);
    CHECK(contents(first.count()) == Words{0});
    CHECK(second.read_counts().dropped == 0);
}

TEST_CASE("an invocation reserves several places in a row", "[append]") {
    AppendBuffer sink(gpu(), 4, 1000);
    Kernel("uint first = sink_reserve(index % 4u);"
           "for (uint i = 0u; i < index % 4u; ++i) sink_store(first + i, index);")
        .fill(sink, 5);
    REQUIRE(sink.read_counts().items == 5 * 64 / 4 * 6);
    Words items = contents(sink.items());
    items.resize(sink.read_counts().items);
    for (std::uint32_t index = 0; index < 5 * 64; ++index)
        CHECK(std::ranges::search_n(items, index % 4, index).size() == index % 4);
}

TEST_CASE("overflow is counted, and spoils nothing", "[append]") {
    const Kernel kernel("sink_append(true, index);");
    for (const std::uint32_t capacity : {1, 63, 64, 65, 639, 640}) {
        CAPTURE(capacity);
        AppendBuffer sink(gpu(), 4, capacity);
        kernel.fill(sink, 10);
        const Words kept = sorted_items(sink);
        CHECK(kept.size() == capacity);
        CHECK(std::ranges::adjacent_find(kept) == kept.end());
        CHECK(sink.read_counts().dropped == 640 - capacity);

        kernel.fill(sink, 1);
        CHECK(sorted_items(sink) == kept);
        sink.clear();
        CHECK(sink.read_counts().items == 0);
        CHECK(sink.read_counts().dropped == 704 - capacity);
    }
}

TEST_CASE("consumers take only what they want, from the top", "[append]") {
    AppendBuffer source = holding(first_numbers(200));
    AppendBuffer sink(gpu(), 4, 200);
    source.write_commands();
    Kernel("uint item; bool found = source_consume(index % 8u == 3u, item);"
           "sink_append(found, 199u - item);")
        .drain(source, sink);
    CHECK(sorted_items(sink) == first_numbers(256 / 8));
    CHECK(sorted_items(source) == first_numbers(200 - 256 / 8));
}

TEST_CASE("items may be structs", "[append]") {
    struct alignas(16) Spark {
        std::array<float, 3> position;
        std::uint32_t id;
        std::array<float, 2> age;
    };
    AppendBuffer sparks(gpu(), sizeof(Spark), 128);
    Kernel("sink_append(true, Spark(vec3(index, 1, 2), index, vec2(3, index)));",
           "local_size_x = 64", "Spark")
        .fill(sparks, 2);
    REQUIRE(sparks.read_counts().items == 128);
    Words ids;
    for (const Spark& spark : contents<Spark>(sparks.items())) {
        CHECK(spark.position == std::array{float(spark.id), 1.F, 2.F});
        CHECK(spark.age == std::array{3.F, float(spark.id)});
        ids.push_back(spark.id);
    }
    CHECK(std::ranges::is_permutation(ids, first_numbers(128)));
}

TEST_CASE("the count feeds a dispatch of any size, and a draw", "[append]") {
    const Kernel copy("sink_append(index < source_count(), index);", "local_size_x = 1");
    for (const std::uint32_t count : {0, 1, 65535, 65536, 140001}) {
        CAPTURE(count);
        AppendBuffer source = holding(Words(count));
        AppendBuffer sink(gpu(), 4, count + 10);
        source.write_commands({.group_size = 1, .vertices_per_item = 6});
        CHECK(std::ranges::max(contents(source.dispatch_command())) <= 65535);
        CHECK(contents(source.draw_command()) == Words{6 * count, 1, 0, 0, 0});
        copy.drain(source, sink);
        CHECK((sorted_items(sink) == first_numbers(count)));

        source.write_commands({.vertices_per_item = 4, .instanced = true});
        CHECK(contents(source.draw_command()) == Words{4, count, 0, 0, 0});
    }
}

TEST_CASE("many items are assigned whole", "[append]") {
    const Words items = first_numbers(2'500'000);
    AppendBuffer buffer = holding(items);
    CHECK((sorted_items(buffer) == items));
}

TEST_CASE("polling brings the counts of an earlier call", "[append]") {
    AppendBuffer buffer = holding({7, 8, 9});
    CHECK_FALSE(buffer.poll_counts());
    buffer.clear();
    for (const std::uint32_t expected : {3, 0}) {
        device().finish();
        CHECK(buffer.poll_counts().value().items == expected);
    }
}

TEST_CASE("an append buffer refuses sizes that make no sense", "[append]") {
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    check_error([] { return AppendBuffer(gpu(), 6, 1); }, invalid, "multiple of 4");
    check_error([] { return AppendBuffer(gpu(), 4, 0); }, invalid, "room for an item");
    const LoweredLimits limits({.storage_block_bytes = 1056});
    check_error([] { return AppendBuffer(gpu(), 8, 101); }, ErrorCode::too_large, "100 items");

    AppendBuffer buffer(gpu(), 8, 100);
    for (const std::size_t bytes : {12, 808})
        check_error([&] { buffer.assign(std::vector<std::byte>(bytes)); }, invalid, "whole items");
    check_error([&] { buffer.write_commands({.group_size = 0}); }, invalid, "at least 1");
    check_error([&] { buffer.write_commands({.vertices_per_item = 1U << 30}); },
                ErrorCode::too_large, "instanced");
}

} // namespace isomarch::test
