#include "engine/bindings/python/native/tensors/tensor_mesher.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "engine/bindings/python/native/tensors/extremes.comp.hpp"
#include "engine/bindings/python/native/tensors/gather.comp.hpp"
#include "engine/bindings/python/native/tensors/unpack.comp.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/surface_state.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>

namespace isomarch::python {
namespace {

using glm::ivec3;
using glm::uint;
using glm::uvec2;
using glm::uvec3;
using glm::vec4;

#include "engine/bindings/python/native/tensors/tensor_layout.glsl"

std::uint64_t count_of(const TensorLayout& layout) {
    return Grid{layout.size}.sample_count();
}

bool is_wide(const TensorLayout& layout) {
    return layout.bits > (layout.kind == float_elements ? 32 : 16);
}

/// Empty unless a Field can read the tensor in place.
std::optional<SampleType> type_in_place(const TensorLayout& layout) {
    using enum SampleType;
    const auto [x, y, z] = layout.size;
    if (layout.strides != std::array<std::int64_t, 3>{1, x, std::int64_t{x} * y} ||
        layout.bits > 32 || layout.kind == bfloat_elements)
        return std::nullopt;
    constexpr std::array by_kind{std::array{int8, int16, int32}, std::array{uint8, uint16, uint32},
                                 std::array{float16, float16, float32}};
    return by_kind.at(layout.kind)[layout.bits / 16];
}

void place(TensorJob& job, const TensorPlacement& placement) {
    const glm::dmat4 rows = glm::transpose(to_glm(placement.to_world));
    // Scaled to about 1, so that a float holds its squares whatever the unit is.
    const glm::dmat3 normal_rows = glm::inverse(glm::dmat3(to_glm(placement.to_world))) *
                                   std::ranges::min(placement.to_world.spacing());
    for (int axis = 0; vec4 * row : {&job.position_x, &job.position_y, &job.position_z}) {
        *row = rows[axis] * placement.stretch[axis];
        ++axis;
    }
    for (int axis = 0; vec4 * row : {&job.normal_x, &job.normal_y, &job.normal_z})
        *row = vec4(normal_rows[axis++], 0);
}

template <typename Real>
std::array<double, 2> widest_of(const gpu::Readback& ranges, std::size_t count) {
    std::array<double, 2> all{HUGE_VAL, -HUGE_VAL};
    for (const auto& [least, greatest] : ranges.get<std::array<Real, 2>>(0, count))
        all = {std::min<double>(all[0], least), std::max<double>(all[1], greatest)};
    return all;
}

} // namespace

std::uint64_t TensorLayout::first_element() const {
    std::uint64_t before = 0;
    for (int axis = 0; axis < 3; ++axis)
        before += std::max<std::int64_t>(-strides[axis], 0) * (size[axis] - 1);
    return before;
}

std::uint64_t TensorLayout::span_bytes() const {
    std::uint64_t elements = 1;
    for (int axis = 0; axis < 3; ++axis)
        elements += std::abs(strides[axis]) * (size[axis] - 1);
    return elements * bits / 8;
}

struct TensorMesher::Pass {
    std::string_view name;
    std::string_view text;
    std::uint64_t invocations;
    TensorJob job{};
    std::vector<std::string> defines{};
};

TensorMesher::TensorMesher(const Context& context)
    : context_(context), device_(gpu::device_of(context)), surface_(context),
      job_(device_, "tensor job") {}

void TensorMesher::run(gpu::Commands& commands, const Tensor& tensor, Pass pass) {
    const TensorLayout& layout = tensor.layout;
    if (std::max(tensor.elements.size, count_of(layout)) > device_.limits.storage_block_bytes)
        fail(ErrorCode::too_large, "{} reads at most {} bytes of a buffer", device_.renderer(),
             device_.limits.storage_block_bytes);
    pass.job.size = to_glm(layout.size);
    pass.job.first = uint(layout.first_element());
    pass.job.strides = to_glm(layout.strides);
    pass.defines.push_back(formatted("ELEMENT_KIND {}", layout.kind));
    pass.defines.push_back(formatted("ELEMENT_BITS {}", layout.bits));
    if (is_wide(layout))
        pass.defines.emplace_back("WIDE_ELEMENTS");

    commands.provide({{"Job", job_.set(gpu::bytes_of(pass.job))}, {"Elements", tensor.elements}});
    const auto groups = pieces_covering<std::uint64_t>(pass.invocations, tensor_group_size);
    commands.dispatch(gpu::compute_program(device_, pass.name, pass.text, pass.defines),
                      {std::min<std::uint64_t>(groups, gpu::max_groups_per_axis), 1, 1});
}

std::array<double, 2> TensorMesher::extremes(const Tensor& tensor) {
    constexpr std::size_t groups = 2048;
    gpu::Readback ranges(device_, "extremes", groups * sizeof(glm::dvec2));
    {
        const auto commands = device_.record();
        commands->provide({{"Extremes", ranges.range()}});
        run(*commands, tensor, {"extremes", shaders::extremes_comp, groups * tensor_group_size});
    }
    ranges.send();
    return is_wide(tensor.layout) ? widest_of<double>(ranges, groups)
                                  : widest_of<float>(ranges, groups);
}

gpu::BufferRange TensorMesher::gather(const Tensor& tensor, double level) {
    const std::uint64_t count = count_of(tensor.layout);
    if (count * sizeof(float) > device_.limits.storage_block_bytes)
        fail(ErrorCode::too_large, "{} cannot hold {} floats in a buffer", device_.renderer(),
             count);
    gpu::reserve(gathered_, device_, "gathered tensor", count * sizeof(float));
    const gpu::BufferRange floats = gathered_.range(0, count * sizeof(float));
    Pass pass{"gather", shaders::gather_comp, count};
    pass.job.level = std::bit_cast<uvec2>(level);
    const auto commands = device_.record();
    commands->provide({{"Gathered", floats}});
    run(*commands, tensor, pass);
    commands->barrier(gpu::Use::storage);
    return floats;
}

SurfaceStatus TensorMesher::extract(const Tensor& tensor, const TensorPlacement& placement,
                                    ExtractOptions options) {
    const std::optional<SampleType> type = type_in_place(tensor.layout);
    VolumeInfo info{{tensor.layout.size, placement.to_world}, type.value_or(SampleType::float32)};
    if (placement.reverses != 0)
        for (double& entry : info.grid.to_world.rows[0])
            entry = -entry;
    const gpu::BufferRange samples = type ? tensor.elements : gather(tensor, options.level);
    if (!type && is_wide(tensor.layout) && std::isfinite(options.level))
        options.level = 0;
    return surface_.extract(Field::from_buffer(context_, gpu::to_slice(device_, samples), info),
                            options);
}

void TensorMesher::write(const Tensor& tensor, const TensorPlacement& placement,
                         const MeshArrays& arrays) {
    const SurfaceStatus status = surface_.status();
    if (status.triangles == 0)
        return;
    const MeshStorage& storage = detail::Access::state(surface_).storage;
    const gpu::BufferRange vertices =
        storage.vertices().range(0, status.vertices * march::vertex_bytes);
    const gpu::BufferRange indices =
        storage.indices().range(0, status.triangles * march::triangle_bytes);
    if (std::max(vertices.size, indices.size) > device_.limits.storage_block_bytes)
        fail(ErrorCode::too_large, "{} cannot read a mesh of {} vertices at once",
             device_.renderer(), status.vertices);

    Pass pass{"unpack", shaders::unpack_comp, status.vertices};
    pass.job.vertex_count = uint(status.vertices);
    pass.job.index_count = uint(3 * status.triangles);
    place(pass.job, placement);
    const auto commands = device_.record();
    commands->provide({{"Vertices", vertices},
                       {"Indices", indices},
                       {"Positions", arrays.positions},
                       {"Normals", arrays.normals},
                       {"Triangles", arrays.triangles}});
    if (arrays.ranges.buffer != 0) {
        pass.defines.emplace_back("WITH_RANGES");
        commands->provide({{"Ranges", arrays.ranges}});
    }
    run(*commands, tensor, pass);
    commands->barrier(gpu::Use::any_of_buffer);
}

} // namespace isomarch::python
