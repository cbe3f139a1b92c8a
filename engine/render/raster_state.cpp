#include "engine/render/raster_state.hpp"

#include <array>
#include <functional>

namespace isomarch::render {
namespace {

using gl::get_integer;

/// For state that one function sets from one number.
template <typename Value>
void set(gl::Scope& scope, GLenum item, void(GLAD_API_PTR* setter)(Value), GLuint value) {
    scope.preserve(item, 0,
                   [&] { return std::bind_front(setter, Value(get_integer(scope.gl, item))); });
    setter(Value(value));
}

GLfloat get_float(const gl::Api& gl, GLenum item) {
    GLfloat value = 0;
    gl.GetFloatv(item, &value);
    return value;
}

void reset_depth(gl::Scope& scope) {
    const gl::Api& gl = scope.gl;
    set_enabled(scope, GL_DEPTH_TEST, true);
    set(scope, GL_DEPTH_FUNC, gl.DepthFunc, GL_LESS);
    scope.preserve(GL_DEPTH_RANGE, 0, [&] {
        std::array<GLdouble, 2> range{};
        gl.GetDoublei_v(GL_DEPTH_RANGE, 0, range.data());
        return std::bind_front(gl.DepthRangeIndexed, 0, range[0], range[1]);
    });
    gl.DepthRangeIndexed(0, 0, 1);
    scope.preserve(GL_CLIP_ORIGIN, 0, [&] {
        return std::bind_front(gl.ClipControl, get_integer(gl, GL_CLIP_ORIGIN),
                               get_integer(gl, GL_CLIP_DEPTH_MODE));
    });
    gl.ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

void reset_lines(gl::Scope& scope) {
    const gl::Api& gl = scope.gl;
    scope.preserve(GL_LINE_WIDTH, 0,
                   [&] { return std::bind_front(gl.LineWidth, get_float(gl, GL_LINE_WIDTH)); });
    gl.LineWidth(1);
    // For a wireframe, the faces step back behind their own edges.
    scope.preserve(GL_POLYGON_OFFSET_FACTOR, 0, [&] {
        return std::bind_front(gl.PolygonOffset, get_float(gl, GL_POLYGON_OFFSET_FACTOR),
                               get_float(gl, GL_POLYGON_OFFSET_UNITS));
    });
    gl.PolygonOffset(1, 2);
}

void reset_blending(gl::Scope& scope) {
    const gl::Api& gl = scope.gl;
    const auto first = [&](GLenum item) {
        GLint value = 0;
        gl.GetIntegeri_v(item, 0, &value);
        return value;
    };
    set_first_enabled(scope, GL_BLEND, false);
    scope.preserve(GL_BLEND_SRC_RGB, 0, [&] {
        return std::bind_front(gl.BlendFuncSeparatei, 0, first(GL_BLEND_SRC_RGB),
                               first(GL_BLEND_DST_RGB), first(GL_BLEND_SRC_ALPHA),
                               first(GL_BLEND_DST_ALPHA));
    });
    gl.BlendFuncSeparatei(0, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    scope.preserve(GL_BLEND_EQUATION_RGB, 0, [&] {
        return std::bind_front(gl.BlendEquationSeparatei, 0, first(GL_BLEND_EQUATION_RGB),
                               first(GL_BLEND_EQUATION_ALPHA));
    });
    gl.BlendEquationi(0, GL_FUNC_ADD);
}

} // namespace

void set_enabled(gl::Scope& scope, GLenum capability, bool enabled) {
    const gl::Api& gl = scope.gl;
    const bool was_enabled = gl.IsEnabled(capability) != GL_FALSE;
    if (enabled == was_enabled)
        return;
    scope.preserve(capability, 0, [&] {
        return std::bind_front(was_enabled ? gl.Enable : gl.Disable, capability);
    });
    (enabled ? gl.Enable : gl.Disable)(capability);
}

void set_first_enabled(gl::Scope& scope, GLenum capability, bool enabled) {
    const gl::Api& gl = scope.gl;
    scope.preserve(capability, 0, [&] {
        const bool was_enabled = gl.IsEnabledi(capability, 0) != GL_FALSE;
        return std::bind_front(was_enabled ? gl.Enablei : gl.Disablei, capability, 0);
    });
    (enabled ? gl.Enablei : gl.Disablei)(capability, 0);
}

void set_polygon_mode(gl::Scope& scope, GLenum mode) {
    const gl::Api& gl = scope.gl;
    scope.preserve(GL_POLYGON_MODE, 0, [&] {
        std::array<GLint, 2> modes{}; // A compatibility profile has one for each side.
        gl.GetIntegerv(GL_POLYGON_MODE, modes.data());
        return [&gl, modes] {
            gl.PolygonMode(GL_FRONT_AND_BACK, modes[0]);
            if (modes[1] != 0 && modes[1] != modes[0])
                gl.PolygonMode(GL_BACK, modes[1]);
        };
    });
    gl.PolygonMode(GL_FRONT_AND_BACK, mode);
}

void set_depth_writes(gl::Scope& scope, bool enabled) {
    set(scope, GL_DEPTH_WRITEMASK, scope.gl.DepthMask, GLuint(enabled));
}

void bind_pipeline(gl::Scope& scope, GLuint pipeline) {
    scope.use_program(0); // A current program would take precedence.
    set(scope, GL_PROGRAM_PIPELINE_BINDING, scope.gl.BindProgramPipeline, pipeline);
}

void bind_vertex_array(gl::Scope& scope, GLuint vertex_array) {
    set(scope, GL_VERTEX_ARRAY_BINDING, scope.gl.BindVertexArray, vertex_array);
}

void unmask(gl::Scope& scope) {
    const gl::Api& gl = scope.gl;
    set_enabled(scope, GL_RASTERIZER_DISCARD, false);
    set_enabled(scope, GL_FRAMEBUFFER_SRGB, false);
    set_enabled(scope, GL_DITHER, false);
    set_first_enabled(scope, GL_SCISSOR_TEST, false);
    set_depth_writes(scope, true);
    const GLuint draw_buffers = get_integer(gl, GL_MAX_DRAW_BUFFERS);
    for (GLuint buffer = 0; buffer < draw_buffers; ++buffer) {
        scope.preserve(GL_COLOR_WRITEMASK, buffer, [&] {
            std::array<GLboolean, 4> mask{};
            gl.GetBooleani_v(GL_COLOR_WRITEMASK, buffer, mask.data());
            return std::bind_front(gl.ColorMaski, buffer, mask[0], mask[1], mask[2], mask[3]);
        });
        const auto open = GLboolean(buffer == 0);
        gl.ColorMaski(buffer, open, open, open, open);
    }
}

void reset_rasterizer(gl::Scope& scope) {
    for (const GLenum capability :
         {GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_LINE_SMOOTH, GL_POLYGON_OFFSET_FILL,
          GL_POLYGON_OFFSET_LINE, GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART,
          GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE,
          GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING, GL_STENCIL_TEST})
        set_enabled(scope, capability, false);
    set_enabled(scope, GL_MULTISAMPLE, true);
    const int clip_distances = get_integer(scope.gl, GL_MAX_CLIP_DISTANCES);
    for (int index = 0; index < clip_distances; ++index)
        set_enabled(scope, GL_CLIP_DISTANCE0 + index, index == 0);
    set(scope, GL_FRONT_FACE, scope.gl.FrontFace, GL_CCW);
    set_polygon_mode(scope, GL_FILL);
    unmask(scope);
    reset_depth(scope);
    reset_lines(scope);
    reset_blending(scope);
}

} // namespace isomarch::render
