#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/volumes.hpp"

#include "compute/march/methods.hpp"
#include "engine/field/field_state.hpp"

#include <cstring>

namespace isomarch::test {
namespace {

/// How many of a buffer's equal parts differ from the first.
std::size_t count_unlike(const gpu::Buffer& buffer, std::size_t parts) {
    const std::size_t size = buffer.size() / parts;
    const std::vector<char> bytes = contents<char>(buffer.whole());
    const char* const first = bytes.data();
    std::size_t unlike = 0;
    for (std::size_t part = 1; part < parts; ++part)
        unlike += std::size_t(std::memcmp(first, first + part * size, size) != 0);
    return unlike;
}

} // namespace

TEST_CASE("more cut bricks than one row of work groups holds are all written") {
    // Each of a box's 13 bricks has one sample inside, on an edge of the grid.
    constexpr int bricks_per_box = 13;
    constexpr glm::uvec2 mesh(4 * bricks_per_box, 2 * bricks_per_box);
    const Field field(gpu(),
                      tabulate<std::uint8_t>({{32 * bricks_per_box, 2, 2}}, [](glm::ivec3 p) {
                          return p.x % 32 == 5 && p.y == 0 && p.z == 0;
                      }));
    // The boxes share their samples, or those would take half a gigabyte. With an odd number of
    // bricks, the last row is not full.
    std::vector<march::Box> boxes(gpu::max_groups_per_axis / bricks_per_box + 2);
    for (unsigned box = 0; box < boxes.size(); ++box) {
        boxes[box].draw = box;
        boxes[box].first = box * mesh;
        boxes[box].capacity = mesh;
    }
    march::Source source =
        detail::Access::state(field).source_for(0.5, Side::above, Need::all_values);
    source.box_size = source.field_size;
    source.boxes = boxes;

    const auto for_each_box = [&](std::size_t bytes) {
        gpu::Buffer buffer(device(), "output", boxes.size() * bytes);
        buffer.clear();
        return buffer;
    };
    const gpu::Buffer vertices = for_each_box(mesh.x * march::vertex_bytes);
    const gpu::Buffer indices = for_each_box(mesh.y * march::triangle_bytes);
    const gpu::Buffer draws = for_each_box(sizeof(march::DrawCommand));
    const gpu::Buffer reports = for_each_box(sizeof(march::Report));
    march::make_pipeline(device(), Method::scan)
        ->run(source, {vertices.whole(), indices.whole(), draws.whole(), reports.whole()});

    CHECK(contents<march::Report>(reports.whole()).back().drawn == mesh);
    CHECK(contents<GridVertex>(vertices.whole()).front().position == Float3{4.5, 0, 0});
    CHECK(std::ranges::max(contents(indices.whole())) == mesh.x - 1);
    CHECK(count_unlike(vertices, boxes.size()) == 0);
    CHECK(count_unlike(indices, boxes.size()) == 0);
}

} // namespace isomarch::test
