#pragma once

#include <isomarch/color.hpp>
#include <isomarch/extract_options.hpp>
#include <isomarch/field.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/mesh_buffers.hpp>
#include <isomarch/method.hpp>
#include <isomarch/pending.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace isomarch {

struct SurfaceOptions {
    Method method = Method::scan;
    /// Room to start with, so that the first per-frame extraction fits. Buffers never shrink.
    std::uint32_t vertex_capacity = 0;
    std::uint32_t triangle_capacity = 0;
};

enum class SurfaceState {
    current,       ///< The mesh is that of the latest extraction.
    pending,       ///< The GPU has not reported on the latest extraction yet.
    over_capacity, ///< An extraction lacked room, so an earlier mesh stays. Extract again.
    too_large,     ///< The latest mesh exceeds the device's buffers, so an earlier one stays.
};

struct SurfaceStatus {
    SurfaceState state = SurfaceState::current;
    /// Of the mesh in the buffers, as last reported. A per-cell method counts each copy of a
    /// vertex.
    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    /// GPU memory held for the mesh, and for the method's own work.
    std::size_t mesh_bytes = 0;
    std::size_t working_bytes = 0;
};

/// A mesh on the GPU, and the means to extract it. It is empty at first.
class Surface {
public:
    explicit Surface(const Context& context, const SurfaceOptions& options = {});
    Surface(Surface&& other) noexcept;
    Surface& operator=(Surface&& other) noexcept;
    ~Surface();

    /// Replaces the mesh, and issues the barriers for drawing or reading it. The field, of the same
    /// context, is not needed afterwards. Throws if the grid is beyond the device or, in exact
    /// mode, if the mesh is; the previous mesh then stays.
    SurfaceStatus extract(const Field& field, const ExtractOptions& options = {});

    /// Gives the vertices of the mesh in the buffers a colour and a value, and issues the barriers
    /// for using them. Call it after each extraction. It never waits, and the fields or the shader,
    /// of the same context, are not needed afterwards.
    void color_by(const Field& field, const ColorOptions& options = {});
    void color_by(const Field& red, const Field& green, const Field& blue,
                  const ColorOptions& options);
    /// By its `vec3 color(vec3 p)`. Throws unless it `has_color`.
    void color_by(const FieldShader& shader);

    /// Never waits.
    SurfaceStatus status() const;
    Method method() const;

    MeshBuffers buffers() const;
    /// The grid of the mesh in the buffers; its affine is the model matrix. While an extraction is
    /// pending, this assumes that it will fit.
    Grid grid() const;

    /// The mesh in the buffers, in world space, with one vertex per crossed edge whatever the
    /// method, and with its colours if it has been given any. Waits for the GPU.
    Mesh read() const;
    /// Starts a copy of the mesh as it will be after the extractions so far. Never waits.
    Pending<Mesh> read_async() const;

private:
    friend detail::Access;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
