#pragma once

#include "engine/field/field_reader.hpp"
#include "engine/field/glsl/loop_guard.hpp"

#include <isomarch/color.hpp>
#include <isomarch/mesh.hpp>

#include <span>

namespace isomarch {

/// What a colour buffer holds for each vertex.
struct VertexColor {
    Float3 color;
    float value;
};

/// Vertices on the GPU, and the room for their colours.
struct PaintTarget {
    /// Each begins with its position and, for a FieldPainter, its normal, as three floats each.
    gpu::BufferRange vertices;
    std::size_t vertex_bytes;
    gpu::BufferRange colors;
    /// A march::DrawCommand, which says which of the vertices count.
    gpu::BufferRange draw;
    Affine to_world;
};

/// Neither painter waits. Both issue the barriers for any use of the colours.
class FieldPainter {
public:
    explicit FieldPainter(const Context& context);

    /// From one field, or from one for each channel.
    void paint(const PaintTarget& target, std::span<const Field* const> fields,
               const ColorOptions& options);

private:
    gpu::Device* device_;
    FieldReader reader_;
    gpu::ParameterBuffer scale_;
};

/// Runs a pass of a user's code at vertices: their colour function, or the probe of their field.
class ShaderPainter {
public:
    /// The last three are as for `UserGlsl::compile`.
    ShaderPainter(gpu::Device& device, const UserGlsl& code, const std::string& pass,
                  std::string_view shader, std::string_view bridge, std::string_view advice);

    const gpu::Program& program() const { return *program_; }
    void paint(const PaintTarget& target);
    /// The same for points in main memory, which does wait.
    std::vector<VertexColor> at(std::span<const Double3> points);

private:
    gpu::Device* device_;
    LoopGuard loop_guard_;
    std::unique_ptr<gpu::Program> program_;
};

/// Gives a mesh the attributes that a colour buffer holds.
void set_colors(Mesh& mesh, std::span<const VertexColor> colors);

} // namespace isomarch
