#pragma once

#include <isomarch/camera.hpp>
#include <isomarch/occluder.hpp>
#include <isomarch/surface.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace isomarch {

/// What decides the colour of a mesh's outside.
enum class Coloring {
    plain,        ///< Style::color.
    strata,       ///< Layers of rock along the camera's `up`, with grass where they lie flat.
    normals,      ///< The world-space normal, unlit, with -1 to 1 as 0 to 1 in red, green and blue.
    buffer_order, ///< A hue that cycles with each triangle's position in the index buffer.
    vertex_colors, ///< Those of Surface::color_by, or Style::color if the mesh has none.
    materials, ///< A world's materials in Style::material_colors, or Style::color for other meshes.
};

/// How a mesh looks. Colours are sRGB, from 0 to 1, and lengths are in world units.
struct Style {
    Coloring coloring = Coloring::plain;
    Float3 color{0.89F, 0.84F, 0.76F};
    /// Of triangles seen from inside.
    Float3 back_color{0.80F, 0.33F, 0.27F};
    /// The height after which the layers of Coloring::strata repeat.
    double strata_height = 1;
    /// The number of triangles after which the hues of Coloring::buffer_order repeat.
    std::uint32_t order_period = 1 << 16;
    /// Lights each triangle by its own plane instead of the vertex normals.
    bool faceted = false;
    /// Draws the triangles' edges too. They fade where cells shrink to a few pixels.
    bool wireframe = false;
    /// Draws each vertex's normal as a line of this many grid steps.
    double normal_steps = 0;
    /// Hides everything on the side that the plane's normal points to.
    std::optional<Plane> clip{};
    /// Where the mesh has faded into `fog_color`; zero for no fog.
    double fog_distance = 0;
    Float3 fog_color{};
    /// Casts shadows and darkens hollows. It is of the renderer's context, and is not owned.
    const Occluder* occluder = nullptr;
    /// Below 1, only the outside shows. It is blended in and writes no depth, so draw it last.
    float opacity = 1;
    /// By the material's number. Those beyond the list have colours of the renderer's own. With
    /// Coloring::strata, material 0 is the layered rock and the others have these.
    std::vector<Float3> material_colors{};

    bool operator==(const Style&) const = default;
};

/// Draws meshes from their GPU buffers, for hosts that want no shader of their own.
///
/// Each call draws into the bound framebuffer and viewport, tests and writes depth with GL_LESS,
/// and writes sRGB-encoded colour to the first draw buffer. The host clears, and gets anti-aliasing
/// from a multisampled framebuffer. No other state of the context matters or is left changed, and
/// no call waits for the GPU. Each throws if the camera has no direction, or a field of view or
/// depth range that no picture has.
class Renderer {
public:
    explicit Renderer(const Context& context);
    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    void draw(const Surface& surface, const Camera& camera, const Style& style = {});
    /// Draws buffers of the same context, such as a terrain's. Positions are taken relative to the
    /// camera before they become floats, so the picture is as steady far from the origin as at it.
    void draw(const MeshBuffers& buffers, const Affine& to_world, const Camera& camera,
              const Style& style = {});

    /// The edges of the box that a grid fills, out to where caps lie.
    void draw_box(const Grid& grid, const Camera& camera);
    /// The world's x, y and z directions as red, green and blue lines from a point.
    void draw_axes(const Double3& origin, double length, const Camera& camera);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
