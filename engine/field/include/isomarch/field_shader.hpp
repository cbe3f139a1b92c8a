#pragma once

#include <isomarch/context.hpp>
#include <isomarch/field_probe.hpp>
#include <isomarch/mesh.hpp>
#include <isomarch/shader_resource.hpp>

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch {

struct ShaderOptions {
    /// What error messages call the source, such as its file name.
    std::string name = "field";
    /// The function to sample. If empty: `map`, or else the only one that could be a field.
    std::string entry{};
    /// The most that the function changes in a unit of distance: 1 for a true distance. If empty,
    /// that of a comment such as `// lipschitz: 1.5`; 0 stands for none. With one, a field samples
    /// only near the level, and its mesh is the same. A bound that is too low loses surface.
    std::optional<double> lipschitz{};
    /// The textures and blocks that the code reads. The host keeps them while the shader or a field
    /// of it may sample, and issues the barriers for what it writes to them.
    std::vector<ShaderResource> resources{};
};

/// A uniform of a shader. One that is `natural` is unsigned.
struct ShaderParameter {
    enum class Kind { real, integer, boolean, natural };

    std::string name{};
    Kind kind = Kind::real;
    /// One to four components. When it is given, also a matrix by columns, or an array's elements.
    std::vector<double> value{};
    /// From a comment such as `// range: 0 10` on the line that declares it.
    std::optional<std::array<double, 2>> range{};
};

/// A field given in GLSL as `float map(vec3 p)`, negative inside, with `p` in world space.
class FieldShader {
public:
    /// Compiles `source`, leaving out any `main`. Errors give the source's own line numbers.
    FieldShader(const Context& context, std::string_view source, const ShaderOptions& options = {});
    FieldShader(FieldShader&& other) noexcept;
    FieldShader& operator=(FieldShader&& other) noexcept;
    ~FieldShader();

    /// From a comment such as `// bounds: -1 -1 -1 1 1 1`, which is also the default.
    const Bounds& bounds() const;
    /// The function that is sampled.
    const std::string& entry() const;

    /// Whether it also has a `vec3 color(vec3 p)` that compiles, giving sRGB from 0 to 1.
    [[nodiscard]] bool has_color() const;
    /// Gives a mesh `color_attribute` from that, and the mean of its channels as `value_attribute`.
    /// Waits for the GPU. Throws why not, if it has no colour.
    void color_by(Mesh& mesh) const;

    /// The function and its gradient at any points, for `sharpen`. The probe shares the shader,
    /// with the uniforms that it has at each call, and waits for the GPU.
    [[nodiscard]] FieldProbe probe() const;

    [[nodiscard]] std::optional<double> lipschitz() const;
    /// The steepest slope between any samples so far, if that is beyond `lipschitz()`. The first
    /// waits for the GPU. The second never does, and so tells of samples a frame or two later.
    [[nodiscard]] std::optional<double> read_excess_slope() const;
    [[nodiscard]] std::optional<double> poll_excess_slope() const;

    /// The scalars and vectors among the uniforms that the field or its colour depends on, in the
    /// source's order, with their present values.
    const std::vector<ShaderParameter>& parameters() const;
    /// Applies to later sampling. It also sets a matrix, the first elements of an array, or a
    /// member such as `lights[1].color`. Throws unless such a uniform is used, with as many
    /// components.
    void set(std::string_view name, const std::vector<double>& value);
    void set(std::string_view name, double value);
    /// Replaces the one of that name among `ShaderOptions::resources`.
    void set_resource(const ShaderResource& resource);

private:
    friend detail::Access;
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace isomarch
