#include <isomarch/renderer.hpp>

#include "compute/gl/program.hpp"
#include "engine/core/math.hpp"
#include "engine/extract/surface_state.hpp"
#include "engine/field/field_state.hpp"
#include "engine/render/line.frag.hpp"
#include "engine/render/mesh.vert.hpp"
#include "engine/render/normals.frag.hpp"
#include "engine/render/occluder_state.hpp"
#include "engine/render/order.frag.hpp"
#include "engine/render/painted.frag.hpp"
#include "engine/render/plain.frag.hpp"
#include "engine/render/raster_state.hpp"
#include "engine/render/strata.frag.hpp"
#include "engine/render/view.hpp"
#include "engine/render/whiskers.geom.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <vector>

namespace isomarch {
namespace {

using namespace render;

struct Stage {
    GLenum kind;
    const char* name;
    std::string_view source;
    bool has_colors = false;
};

constexpr Stage whisker_stage{GL_GEOMETRY_SHADER, "whiskers", shaders::whiskers_geom};
constexpr Stage line_stage{GL_FRAGMENT_SHADER, "line", shaders::line_frag};

bool blends_materials(Coloring coloring, const MeshBuffers& buffers) {
    return (coloring == Coloring::materials || coloring == Coloring::strata) &&
           buffers.material_indices.buffer != 0;
}

std::array<vec4, palette_size> palette_of(const Style& style) {
    const std::vector<Float3>& given = style.material_colors;
    // Grass, earth, rock, sand, snow, clay, moss and slate.
    constexpr auto own = std::to_array<Float3>({{0.38F, 0.50F, 0.24F},
                                                {0.50F, 0.38F, 0.26F},
                                                {0.56F, 0.55F, 0.53F},
                                                {0.85F, 0.76F, 0.56F},
                                                {0.95F, 0.96F, 0.98F},
                                                {0.72F, 0.40F, 0.28F},
                                                {0.22F, 0.35F, 0.22F},
                                                {0.30F, 0.33F, 0.39F}});
    std::array<vec4, palette_size> palette{};
    for (std::size_t material = 0; material < palette.size(); ++material)
        palette[material] =
            vec4(to_glm(material < given.size() ? given[material] : own[material % own.size()]), 1);
    if (style.coloring == Coloring::strata)
        palette[0] = vec4(0);
    return palette;
}

Stage stage_for(Coloring coloring, const MeshBuffers& buffers) {
    switch (coloring) {
    case Coloring::vertex_colors:
    case Coloring::materials:
        if ((coloring == Coloring::materials ? buffers.material_indices : buffers.color).buffer !=
            0)
            return {GL_FRAGMENT_SHADER, "painted", shaders::painted_frag, true};
        break;
    case Coloring::strata:
        return {GL_FRAGMENT_SHADER, "strata", shaders::strata_frag,
                blends_materials(coloring, buffers)};
    case Coloring::normals: return {GL_FRAGMENT_SHADER, "normals", shaders::normals_frag};
    case Coloring::buffer_order: return {GL_FRAGMENT_SHADER, "order", shaders::order_frag};
    case Coloring::plain: break;
    }
    return {GL_FRAGMENT_SHADER, "plain", shaders::plain_frag};
}

/// The ends of the twelve edges of a unit cube. The first three leave the origin along x, y and z.
std::vector<vec3> cube_edges() {
    std::vector<vec3> ends;
    for (int corner = 0; corner < 8; ++corner)
        for (const int axis : {1, 2, 4})
            if ((corner & axis) == 0)
                for (const int end : {corner, corner | axis})
                    ends.emplace_back(corner_offset(end));
    return ends;
}

glm::vec2 viewport_size(const gl::Api& gl) {
    vec4 viewport(0);
    gl.GetFloati_v(GL_VIEWPORT, 0, &viewport.x);
    return glm::max(vec2(viewport.z, viewport.w), 1.0F);
}

} // namespace

struct Renderer::State {
    explicit State(const Context& owner);

    GLuint program(const Stage& stage) const;
    /// Binds all but the stages and the View, and returns the View for the viewport.
    View begin(gl::Scope& scope, const MeshBuffers& buffers, const Affine& to_world,
               const Camera& camera, const Style& style);
    void shade(gl::Scope& scope, const View& view, const Stage& fragment, GLuint geometry = 0);
    /// Draws as many edges of the unit cube as there are colours.
    void draw_edges(const glm::dmat4& to_world, const Camera& camera, std::span<const vec4> colors);

    Context context;
    gl::Device& device;
    gl::Handle pipeline;
    gl::Handle vertex_array;
    gpu::ParameterBuffer view_buffer;
    gpu::ParameterBuffer palette_buffer;
    /// It starts with zeros, which also serve as the chunk origin of a mesh that has none.
    gpu::Buffer cube;
};

Renderer::State::State(const Context& owner)
    : context(owner), device(gl::device_of(owner)),
      pipeline(
          gl::create(device, GL_PROGRAM_PIPELINE, device.api().CreateProgramPipelines, "renderer")),
      vertex_array(gl::create(device, GL_VERTEX_ARRAY, device.api().CreateVertexArrays, "mesh")),
      view_buffer(device, "view"), palette_buffer(device, "palette") {
    const std::vector<vec3> ends = cube_edges();
    cube = gpu::Buffer(device, "cube edges", ends.size() * sizeof(vec3));
    cube.write(std::as_bytes(std::span(ends)));

    const gl::Api& gl = device.api();
    for (const uint attribute :
         {position_attribute, normal_attribute, chunk_origin_attribute, color_attribute_location,
          material_indices_location, material_weights_location})
        gl.EnableVertexArrayAttrib(vertex_array.name(), attribute);
    gl.VertexArrayAttribIFormat(vertex_array.name(), chunk_origin_attribute, 3, GL_INT, 0);
    gl.VertexArrayBindingDivisor(vertex_array.name(), chunk_origin_attribute, 1);
}

GLuint Renderer::State::program(const Stage& stage) const {
    const auto compile = [&] {
        return gl::Program(
            device, stage.kind,
            {stage.name, stage.source, gpu::defined_if(stage.has_colors, "VERTEX_COLORS")});
    };
    return device
        .shared(std::string(stage.has_colors ? "render coloured " : "render ") + stage.name,
                compile)
        .handle();
}

View Renderer::State::begin(gl::Scope& scope, const MeshBuffers& buffers, const Affine& to_world,
                            const Camera& camera, const Style& style) {
    const gl::Api& gl = scope.gl;
    const vec2 size = viewport_size(gl);
    View view = make_view(to_world, camera, style, double(size.x) / size.y);
    view.blends_materials = int(blends_materials(style.coloring, buffers));
    scope.bind_uniform_block(palette_binding, palette_buffer.set(gpu::bytes_of(palette_of(style))));

    const GLuint array = vertex_array.name();
    const auto attach = [&](uint attribute, const AttributeLayout& layout) {
        gl.VertexArrayVertexBuffer(array, attribute, layout.buffer, GLintptr(layout.offset),
                                   layout.stride);
        if (attribute != chunk_origin_attribute)
            gl.VertexArrayAttribFormat(array, attribute, layout.components, layout.type,
                                       GLboolean(layout.normalized), 0);
    };
    attach(position_attribute, buffers.position);
    attach(normal_attribute, buffers.normal);
    for (const auto& [attribute, layout] :
         {std::pair(color_attribute_location, buffers.color),
          std::pair(material_indices_location, buffers.material_indices),
          std::pair(material_weights_location, buffers.material_weights)})
        attach(attribute, layout.buffer != 0 ? layout : buffers.normal);
    attach(chunk_origin_attribute, buffers.chunk_origin.buffer != 0
                                       ? buffers.chunk_origin
                                       : AttributeLayout{.buffer = gl::name_of(cube.whole())});
    gl.VertexArrayElementBuffer(array, buffers.index_buffer);

    GLuint occupancy = 0;
    if (style.occluder) {
        const auto& occluder = detail::Access::state(*style.occluder);
        require_same_context(context, occluder.context);
        occupancy = occluder.texture.name();
    }
    scope.bind_texture(GL_TEXTURE_3D, occupancy_unit, occupancy, 0);
    bind_vertex_array(scope, array);
    bind_pipeline(scope, pipeline.name());
    reset_rasterizer(scope);
    return view;
}

void Renderer::State::shade(gl::Scope& scope, const View& view, const Stage& fragment,
                            GLuint geometry) {
    scope.bind_uniform_block(view_binding, view_buffer.set(gpu::bytes_of(view)));
    const Stage vertex{GL_VERTEX_SHADER, "mesh", shaders::mesh_vert, fragment.has_colors};
    scope.gl.UseProgramStages(pipeline.name(), GL_VERTEX_SHADER_BIT, program(vertex));
    scope.gl.UseProgramStages(pipeline.name(), GL_GEOMETRY_SHADER_BIT, geometry);
    scope.gl.UseProgramStages(pipeline.name(), GL_FRAGMENT_SHADER_BIT, program(fragment));
}

void Renderer::State::draw_edges(const glm::dmat4& to_world, const Camera& camera,
                                 std::span<const vec4> colors) {
    gl::Scope scope(device);
    const AttributeLayout ends{gl::name_of(cube.whole()), 0, sizeof(vec3), 3, GL_FLOAT};
    View view = begin(scope, {.position = ends, .normal = ends}, to_affine(to_world), camera, {});
    set_first_enabled(scope, GL_BLEND, true);
    for (std::size_t edge = 0; edge < colors.size(); ++edge) {
        view.line_color = colors[edge];
        shade(scope, view, line_stage);
        scope.gl.DrawArrays(GL_LINES, GLint(2 * edge), 2);
    }
}

Renderer::Renderer(const Context& context) : state_(std::make_unique<State>(context)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::draw(const Surface& surface, const Camera& camera, const Style& style) {
    require_same_context(state_->context, detail::Access::state(surface).context);
    draw(surface.buffers(), surface.grid().to_world, camera, style);
}

void Renderer::draw(const MeshBuffers& buffers, const Affine& to_world, const Camera& camera,
                    const Style& style) {
    if (buffers.command_count == 0)
        return;
    gl::Scope scope(state_->device);
    View view = state_->begin(scope, buffers, to_world, camera, style);
    scope.bind_buffer(GL_DRAW_INDIRECT_BUFFER, buffers.command_buffer);
    const auto draw_with = [&](const Stage& fragment, GLuint geometry = 0) {
        state_->shade(scope, view, fragment, geometry);
        scope.gl.PushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, fragment.name);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* const offset = reinterpret_cast<const void*>(buffers.command_offset);
        scope.gl.MultiDrawElementsIndirect(GL_TRIANGLES, buffers.index_type, offset,
                                           buffers.command_count, buffers.command_stride);
        scope.gl.PopDebugGroup();
    };
    set_enabled(scope, GL_POLYGON_OFFSET_FILL, style.wireframe);
    if (style.opacity < 1) {
        set_first_enabled(scope, GL_BLEND, true);
        set_depth_writes(scope, false);
    }
    draw_with(stage_for(style.coloring, buffers));

    // The lines lie over the faces. They need no light, and thin out where a step is three pixels.
    set_first_enabled(scope, GL_BLEND, true);
    set_depth_writes(scope, false);
    view.occupancy_texel = 0;
    view.line_reach = view.projection[1][1] * viewport_size(scope.gl).y / 2 / 3;
    if (style.normal_steps > 0) {
        view.line_color = {0.25, 0.65, 1, 0.35};
        draw_with(line_stage, state_->program(whisker_stage));
    }
    if (style.wireframe) {
        set_polygon_mode(scope, GL_LINE);
        view.line_color = {0.04, 0.05, 0.07, 0.3};
        draw_with(line_stage);
    }
}

void Renderer::draw_box(const Grid& grid, const Camera& camera) {
    const glm::dmat4 from_corner = glm::translate(to_glm(grid.to_world), glm::dvec3(-0.5));
    state_->draw_edges(glm::scale(from_corner, glm::dvec3(to_glm(grid.size))), camera,
                       std::vector(12, vec4(0.62, 0.68, 0.78, 0.45)));
}

void Renderer::draw_axes(const Double3& origin, double length, const Camera& camera) {
    const std::array colors{vec4(0.95, 0.36, 0.38, 1), vec4(0.45, 0.82, 0.42, 1),
                            vec4(0.36, 0.60, 1, 1)};
    state_->draw_edges(to_glm(Affine::from_spacing({length, length, length}, origin)), camera,
                       colors);
}

} // namespace isomarch
