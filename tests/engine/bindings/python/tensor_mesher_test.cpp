#include "engine/bindings/python/native/tensors/tensor_mesher.hpp"

#include "engine/core/math.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/gpu.hpp"
#include "tests/support/mesh_checks.hpp"
#include "tests/support/reference_mesher.hpp"
#include "tests/support/volumes.hpp"

#include <glm/gtc/packing.hpp>

#include <bit>
#include <cstring>

namespace isomarch::test {
namespace {

using python::TensorLayout;

constexpr Int3 tensor_size{13, 9, 11};
/// Its entries are exact in floats, and so are the positions.
constexpr Affine tensor_to_world{{{{0, -2, 0, 10}, {1, 0, 0.25, -3}, {0, 0, -1, 40}}}};

/// Whole numbers that every type holds.
int element_at(glm::ivec3 p) {
    return 50 + int(40 * std::sin(0.7 * p.x + 0.3 * p.z) * std::cos(0.6 * p.y - 0.4 * p.z));
}

std::uint64_t bits_of(double value, const TensorLayout& layout) {
    constexpr int floats = 2;
    constexpr int bfloats = 4;
    if (layout.kind == bfloats)
        return std::bit_cast<std::uint32_t>(float(value)) >> 16;
    if (layout.kind != floats)
        return std::uint64_t(std::int64_t(value));
    if (layout.bits == 16)
        return glm::packHalf1x16(float(value));
    return layout.bits == 32 ? std::bit_cast<std::uint32_t>(float(value))
                             : std::bit_cast<std::uint64_t>(value);
}

struct TensorOnGpu {
    TensorOnGpu(const TensorLayout& layout, double offset) {
        std::vector<std::byte> bytes((layout.span_bytes() + 3) / 4 * 4, std::byte{0x7f});
        tabulate({tensor_size}, [&](glm::ivec3 p) {
            const auto [x, y, z] = layout.strides;
            const std::uint64_t bits = bits_of(offset + element_at(p), layout);
            const std::uint64_t index = layout.first_element() + p.x * x + p.y * y + p.z * z;
            std::memcpy(&bytes[index * layout.bits / 8], &bits, layout.bits / 8);
            return 0;
        });
        buffer = gpu::Buffer(device(), "tensor", bytes.size());
        buffer.write(bytes);
        tensor = {layout, buffer.whole()};
    }

    /// With the ranges as its values.
    Mesh mesh(const python::TensorPlacement& placement, const ExtractOptions& options,
              bool with_ranges) {
        const SurfaceStatus status = mesher.extract(tensor, placement, options);
        const gpu::Buffer positions(device(), "positions", 12 * status.vertices);
        const gpu::Buffer normals(device(), "normals", 12 * status.vertices);
        const gpu::Buffer triangles(device(), "triangles", 12 * status.triangles);
        const gpu::Buffer ranges(device(), "ranges", 4 * status.vertices);
        mesher.write(tensor, placement,
                     {positions.whole(), normals.whole(), triangles.whole(),
                      with_ranges ? ranges.whole() : gpu::BufferRange()});
        Mesh found{{}, contents<Float3>(normals.whole()), contents<Triangle>(triangles.whole())};
        for (const auto [x, y, z] : contents<Float3>(positions.whole()))
            found.positions.push_back({x, y, z});
        if (with_ranges)
            found.set_attribute({std::string(value_attribute), 1, contents<float>(ranges.whole())});
        return found;
    }

    gpu::Buffer buffer;
    python::Tensor tensor;
    python::TensorMesher mesher{gpu()};
};

int widest_range_around(const glm::dvec3& position) {
    int widest = 0;
    tabulate({{12, 8, 10}}, [&](glm::ivec3 cell) {
        if (glm::clamp(position, glm::dvec3(cell), glm::dvec3(cell + 1)) != position)
            return 0;
        std::array<int, 8> corners{};
        for (int corner = 0; corner < 8; ++corner)
            corners[corner] = element_at(cell + (glm::ivec3(corner) >> glm::ivec3(0, 1, 2) & 1));
        return widest = std::max(widest, std::ranges::max(corners) - std::ranges::min(corners));
    });
    return widest;
}

} // namespace

TEST_CASE("a tensor of any type and strides gives the mesh of its values") {
    struct Type {
        int kind;
        int bits;
        /// Beyond what a float holds, for those that do.
        double offset;
    };
    const Type type = GENERATE(Type{0, 8, -60}, Type{1, 16, 60000}, Type{0, 32, -1e9},
                               Type{0, 64, -1e15}, Type{1, 64, 1e15}, Type{2, 16, -60},
                               Type{4, 16, 0}, Type{2, 32, 0}, Type{2, 64, 1e12});
    using Strides = std::array<std::int64_t, 3>;
    const Strides strides = GENERATE(Strides{1, 13, 117}, Strides{-2, 301, -27});
    CAPTURE(type.kind, type.bits, strides);
    if (std::abs(type.offset) > 1e6 && gpu().backend() == Backend::vulkan)
        return; // The tests' device has no doubles, so that the library cannot come to need them.
    TensorOnGpu given({strides, tensor_size, type.kind, type.bits}, type.offset);

    const Volume volume = tabulate({tensor_size, tensor_to_world}, element_at);
    CHECK(difference(given.mesh({tensor_to_world}, {.level = type.offset + 52, .cap = true}, false),
                     reference_mesh(volume, 52, Side::above, true)) == "");
    const auto* const values = reinterpret_cast<const float*>(volume.bytes().data());
    const auto [least, greatest] = std::ranges::minmax(std::span(values, 13 * 9 * 11));
    CHECK(given.mesher.extremes(given.tensor) ==
          std::array{type.offset + least, type.offset + greatest});
}

TEST_CASE("a tensor's mesh can be as scikit-image has it") {
    TensorOnGpu given({{1, 13, 117}, tensor_size, 2, 32}, 0);
    Mesh mesh = given.mesh({.stretch = {2, 4, 8}, .reverses = 1}, {.level = 52.5}, true);
    const std::vector<float> ranges = std::exchange(mesh.attributes, {}).front().values;
    int wrong_ranges = 0;
    for (std::size_t vertex = 0; Double3 & position : mesh.positions) {
        position = to_array(to_glm(position) / glm::dvec3(2, 4, 8));
        wrong_ranges += int(ranges[vertex++] != float(widest_range_around(to_glm(position))));
    }
    CHECK(wrong_ranges == 0);
    for (Triangle& triangle : mesh.triangles)
        std::ranges::reverse(triangle);
    CHECK(difference(mesh, reference_mesh(tabulate({tensor_size}, element_at), 52.5, Side::above,
                                          false)) == "");
}

} // namespace isomarch::test
