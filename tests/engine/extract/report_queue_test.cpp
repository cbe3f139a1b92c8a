#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"

#include "engine/extract/report_queue.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace isomarch::test {
namespace {

/// Submits an extraction whose grid is known by `number`. The test then plays the GPU's part.
gl::BufferRange submit(ReportQueue& queue, int number) {
    const gl::BufferRange slot = queue.next_slot();
    queue.submit({{number, 2, 2}});
    return slot;
}

void deliver(const gl::BufferRange& slot, bool committed, std::size_t missing_bytes = 0) {
    march::Report report{};
    report.committed = committed ? 1 : 0;
    const gl::Buffer source(gl::device_of(gpu()), "report", sizeof(report), gl::BufferUse::upload);
    source.write(gl::bytes_of(report));
    host_gl().CopyNamedBufferSubData(source.name(), slot.buffer, 0, GLintptr(slot.offset),
                                     GLsizeiptr(slot.size - missing_bytes));
    host_gl().Finish();
}

} // namespace

TEST_CASE("without a fence, reports are taken only whole and in their order") {
    ReportQueue queue(gl::device_of(gpu()));
    const gl::BufferRange first = submit(queue, 1);
    const gl::BufferRange second = submit(queue, 2);
    deliver(second, false);
    deliver(first, true, sizeof(GLuint));
    queue.poll();
    CHECK(queue.unsettled().size() == 2);

    deliver(first, true);
    queue.poll();
    CHECK_FALSE(queue.is_waiting());
    CHECK(queue.latest().committed == 0);
    CHECK(queue.drawn_grid().size[0] == 1);
}

TEST_CASE("the grid of the last mesh that had room is known, however far the GPU is behind") {
    ReportQueue queue(gl::device_of(gpu()));
    for (int number = 1; number <= 300; ++number)
        deliver(submit(queue, number), number <= 290);
    queue.wait();
    CHECK(queue.drawn_grid().size[0] == 290);
}

TEST_CASE("slots are used again, but not while a read-back may be due to copy them") {
    const std::size_t lag = GENERATE(0, 40);
    ReportQueue queue(gl::device_of(gpu()));
    std::vector<gl::BufferRange> slots;
    std::map<std::size_t, std::size_t> last_use;
    std::set<GLuint> buffers;
    std::size_t soonest = 1000;
    for (std::size_t number = 0; number < 400; ++number) {
        const gl::BufferRange slot = slots.emplace_back(submit(queue, 2));
        buffers.insert(slot.buffer);
        if (last_use.contains(slot.offset))
            soonest = std::min(soonest, number - last_use[slot.offset]);
        last_use[slot.offset] = number;
        if (number >= lag)
            deliver(slots[number - lag], true);
        queue.poll();
        REQUIRE(queue.unsettled().size() == std::min(number + 1, lag));
    }
    CHECK(buffers.size() == 1);
    CHECK(soonest > 2 * lag + 1);
}

} // namespace isomarch::test
