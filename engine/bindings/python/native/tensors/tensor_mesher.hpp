#pragma once

#include "compute/gpu/device.hpp"

#include <isomarch/surface.hpp>

namespace isomarch::python {

/// How a tensor's elements lie in memory, with the axes in the grid's order.
struct TensorLayout {
    /// In elements.
    std::array<std::int64_t, 3> strides{};
    Int3 size{};
    /// As in tensor_layout.glsl.
    int kind = 0;
    int bits = 0;

    /// The elements before that at (0, 0, 0), and the bytes from the lowest to the highest's end.
    std::uint64_t first_element() const;
    std::uint64_t span_bytes() const;
};

struct Tensor {
    TensorLayout layout{};
    /// From the lowest element on, and of whole words.
    gpu::BufferRange elements{};
};

/// Where a mesh goes, as three floats or indices an item. Without a buffer for the ranges, which
/// are scikit-image's `values`, they are left out.
struct MeshArrays {
    gpu::BufferRange positions{};
    gpu::BufferRange normals{};
    gpu::BufferRange triangles{};
    gpu::BufferRange ranges{};
};

struct TensorPlacement {
    Affine to_world{};
    /// Then multiplies the positions, and leaves the normals alone.
    Double3 stretch{1, 1, 1};
    /// Not 0 for triangles that run clockwise.
    int reverses = 0;
};

/// Meshes tensors from buffer to buffers. Errors are those of Field and Surface.
class TensorMesher {
public:
    explicit TensorMesher(const Context& context);

    /// Without NaN, so the greater is first if there is nothing else. Waits for the GPU.
    std::array<double, 2> extremes(const Tensor& tensor);
    /// Waits for the counts.
    SurfaceStatus extract(const Tensor& tensor, const TensorPlacement& placement,
                          ExtractOptions options);
    /// Writes the mesh of the last extraction, which had those arguments.
    void write(const Tensor& tensor, const TensorPlacement& placement, const MeshArrays& arrays);

private:
    struct Pass;
    void run(gpu::Commands& commands, const Tensor& tensor, Pass pass);
    gpu::BufferRange gather(const Tensor& tensor, double level);

    Context context_;
    gpu::Device& device_;
    Surface surface_;
    gpu::ParameterBuffer job_;
    gpu::Buffer gathered_;
};

} // namespace isomarch::python
