#include "engine/field/paint/painters.hpp"

#include "compute/march/common/layout.hpp"
#include "engine/core/math.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/field/field_state.hpp"
#include "engine/field/paint/paint_by_field.comp.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch {
namespace {

/// So many fit any device's storage block, and take a user's function a moment at most.
constexpr std::size_t vertices_per_dispatch = 1 << 20;

void run_over_vertices(gpu::Commands& commands, const gpu::Program& pass, const PaintTarget& target,
                       const glm::dmat4& to_source) {
    pass.set("isomarch_to_source", glm::mat4(to_source * to_glm(target.to_world)));
    pass.set("isomarch_draw_members", glm::uvec2(offsetof(march::DrawCommand, base_vertex) / 4,
                                                 offsetof(march::DrawCommand, vertex_count) / 4));
    pass.set("isomarch_words_per_vertex", unsigned(target.vertex_bytes / 4));
    // Earlier commands may still be using the colours.
    commands.barrier(gpu::Use::storage);
    const std::size_t slots = target.colors.size / sizeof(VertexColor);
    for (std::size_t first = 0; first < slots; first += vertices_per_dispatch) {
        const std::size_t count = std::min(vertices_per_dispatch, slots - first);
        const auto share_of = [&](const gpu::BufferRange& all, std::size_t bytes) {
            return all.part(first * bytes, count * bytes);
        };
        commands.provide({{"IsomarchVertices", share_of(target.vertices, target.vertex_bytes)},
                          {"IsomarchColors", share_of(target.colors, sizeof(VertexColor))},
                          {"IsomarchDraw", target.draw}});
        pass.set("isomarch_first_slot", unsigned(first));
        commands.dispatch(pass, pass.groups_covering({count, 1, 1}));
    }
    commands.barrier(gpu::Use::any_of_buffer);
}

std::vector<VertexColor> table_of(const ColorScale& scale) {
    constexpr double largest = std::numeric_limits<float>::max();
    std::vector<VertexColor> table{{neutral_color, NAN}};
    for (const ColorStop& stop : scale.stops())
        table.push_back({stop.color, float(std::clamp(stop.value, -largest, largest))});
    return table;
}

} // namespace

FieldPainter::FieldPainter(const Context& context)
    : device_(&gpu::device_of(context)),
      reader_(context, "paint_by_field", shaders::paint_by_field_comp),
      scale_(*device_, "colour scale") {}

void FieldPainter::paint(const PaintTarget& target, std::span<const Field* const> fields,
                         const ColorOptions& options) {
    const auto commands = device_->record();
    const std::vector<VertexColor> table = table_of(options.scale);
    commands->provide({{"ColorScale", scale_.set(std::as_bytes(std::span(table)))}});
    for (int channel = fields.size() == 1 ? -1 : 0; const Field* const field : fields) {
        // A shader sees some samples as their distance from a level: wide ones from that which they
        // were uploaded for, and 32-bit integers from the level that it is given.
        const VolumeInfo& info = field->info();
        const auto& samples = detail::Access::state(*field);
        const double level =
            samples.wide_samples ? samples.uploaded_level.value_or(0) : info.intercept;
        const gpu::Program& pass = reader_.bind(*commands, *field, {.level = level});
        pass.set("slope_and_intercept", glm::vec2(samples.wide_samples ? 1 : info.slope, level));
        pass.set("takes_nearest", unsigned(takes_nearest(options.sampling, info)));
        pass.set("channel", channel++);
        run_over_vertices(*commands, pass, target,
                          glm::inverse(to_glm(info.grid.to_world)) * to_glm(options.to_volume));
    }
}

ShaderPainter::ShaderPainter(gpu::Device& device, const UserGlsl& code, const std::string& pass,
                             std::string_view shader, std::string_view bridge,
                             std::string_view advice)
    : device_(&device), loop_guard_(device, code),
      program_(code.compile(device, pass, shader, loop_guard_.defines(), bridge, advice)) {}

void ShaderPainter::paint(const PaintTarget& target) {
    const auto commands = device_->record();
    loop_guard_.begin(*commands);
    run_over_vertices(*commands, *program_, target, glm::dmat4(1));
    loop_guard_.end(*commands);
}

std::vector<VertexColor> ShaderPainter::at(std::span<const Double3> points) {
    std::vector<VertexColor> colors;
    for (std::span rest(points); !rest.empty();) {
        const std::span share = rest.first(std::min(rest.size(), vertices_per_dispatch));
        rest = rest.subspan(share.size());
        std::vector<glm::vec3> places(share.size());
        std::ranges::transform(share, places.begin(), to_glm<double>);
        march::DrawCommand all{};
        all.vertex_count = unsigned(places.size());

        const gpu::Buffer vertices(*device_, "vertices", std::span(places).size_bytes());
        const gpu::Buffer draw(*device_, "draw command", sizeof all);
        const gpu::Readback painted(*device_, "colours", places.size() * sizeof(VertexColor));
        vertices.write(std::as_bytes(std::span(places)));
        draw.write(gpu::bytes_of(all));
        paint({vertices.whole(), sizeof(glm::vec3), painted.range(), draw.whole(), {}});
        const std::span arrived = painted.get<VertexColor>();
        colors.insert(colors.end(), arrived.begin(), arrived.end());
    }
    return colors;
}

void set_colors(Mesh& mesh, std::span<const VertexColor> colors) {
    MeshAttribute values{std::string(value_attribute), 1};
    MeshAttribute channels{std::string(color_attribute), 3};
    for (const auto& [color, value] : colors) {
        values.values.push_back(value);
        channels.values.insert(channels.values.end(), color.begin(), color.end());
    }
    mesh.set_attribute(std::move(values));
    mesh.set_attribute(std::move(channels));
}

} // namespace isomarch
