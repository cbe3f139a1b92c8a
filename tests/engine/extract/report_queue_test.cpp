#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

#include "engine/extract/report_queue.hpp"

#include <algorithm>
#include <set>

namespace isomarch::test {
namespace {

/// Submits an extraction whose grid is known by `number`. The test then plays the GPU's part.
gpu::BufferRange submit(ReportQueue& queue, int number) {
    gpu::BufferRange slot;
    queue.submit({{number, 2, 2}}, [&](const gpu::BufferRange& given) { slot = given; });
    return slot;
}

void deliver(const gpu::BufferRange& slot, bool committed, std::size_t missing_bytes = 0) {
    march::Report report{};
    report.committed = committed ? 1 : 0;
    const gpu::Buffer source(device(), "report", sizeof(report));
    source.write(gpu::bytes_of(report));
    device().copy(source.range(0, slot.size - missing_bytes), slot);
    device().finish();
}

} // namespace

TEST_CASE("without a fence, reports are taken only whole and in their order") {
    ReportQueue queue(device());
    const gpu::BufferRange first = submit(queue, 1);
    const gpu::BufferRange second = submit(queue, 2);
    deliver(second, false);
    deliver(first, true, sizeof(unsigned));
    queue.poll();
    CHECK(queue.unsettled().size() == 2);

    deliver(first, true);
    queue.poll();
    CHECK_FALSE(queue.is_waiting());
    CHECK(queue.latest().committed == 0);
    CHECK(queue.drawn_grid().size[0] == 1);
}

TEST_CASE("the grid of the last mesh that had room is known, however far the GPU is behind") {
    ReportQueue queue(device());
    for (int number = 1; number <= 300; ++number)
        deliver(submit(queue, number), number <= 290);
    queue.wait();
    CHECK(queue.drawn_grid().size[0] == 290);
}

TEST_CASE("slots are used again, but not while a read-back holds them") {
    const std::size_t lag = GENERATE(0, 40);
    ReportQueue queue(device());
    deliver(submit(queue, 1), false);
    const std::vector<UnsettledMesh> held = queue.unsettled();
    std::vector<gpu::BufferRange> slots;
    std::set<std::uint64_t> buffers;
    for (std::size_t number = 0; number < 400; ++number) {
        buffers.insert(slots.emplace_back(submit(queue, 2)).buffer);
        if (number >= lag)
            deliver(slots[number - lag], true);
        queue.poll();
        REQUIRE(queue.unsettled().size() == std::min(number + 1, lag));
    }
    CHECK(buffers.size() == 1);
    CHECK(held.at(0).report.get<march::Report>().front().committed == 0);
}

} // namespace isomarch::test
