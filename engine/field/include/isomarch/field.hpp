#pragma once

#include <isomarch/buffer_slice.hpp>
#include <isomarch/context.hpp>
#include <isomarch/field_shader.hpp>
#include <isomarch/volume.hpp>

#include <memory>

namespace isomarch {

/// What a host's texture cannot say about itself; the members are as in VolumeInfo.
struct TextureOptions {
    Affine to_world{};
    double slope = 1;
    double intercept = 0;
    Side inside = Side::above;
};

/// Samples on the GPU. No call waits for the GPU. Each constructor throws if the
/// grid is beyond the device. On a software driver that cuts long loops short, sampling a shader
/// that has a loop does wait, and throws if one was cut.
class Field {
public:
    /// Uploads the samples. Those of 8 or 16 bits, and floats, stay as they are. A float cannot
    /// hold wider ones, so the field keeps those, and uploads `value - level` for each new level.
    Field(const Context& context, const Volume& volume);

    /// Samples a shader of the same context on `grid`, as floats, with the inside below. If it has
    /// a Lipschitz bound, that is left to each extraction at a new level, with the values that the
    /// shader's parameters have now.
    Field(const Context& context, const FieldShader& shader, const Grid& grid);

    /// Reads the red channel of the host's 3-D OpenGL texture in place: floats, normalised numbers
    /// or integers. The host keeps the texture alive, and may change its samples at any time; after
    /// image stores it issues GL_TEXTURE_FETCH_BARRIER_BIT.
    static Field from_texture(const Context& context, unsigned texture,
                              const TextureOptions& options = {});

    /// Reads samples of up to 32 bits in place from the host's storage buffer, on either back end.
    /// They lie as in a Volume, from an offset that is a multiple of 4, and the slice has room for
    /// the whole of their last word. The host keeps the buffer alive, and may change its samples at
    /// any time; after a shader's stores on OpenGL it issues GL_SHADER_STORAGE_BARRIER_BIT.
    [[nodiscard]] static Field from_buffer(const Context& context, const BufferSlice& samples,
                                           const VolumeInfo& info);

    Field(Field&& other) noexcept;
    Field& operator=(Field&& other) noexcept;
    ~Field();

    const VolumeInfo& info() const;
    const Grid& grid() const { return info().grid; }

    /// Replaces the box at grid position `origin` with `samples`, of the field's type and scaling.
    void update(const Int3& origin, const Volume& samples);

    /// Samples a shader again, everywhere or in a box. The field must be of unscaled `float32`.
    void update(const FieldShader& shader);
    void update(const FieldShader& shader, const Region& region);

private:
    friend detail::Access;
    struct State;
    explicit Field(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// A box around a shader's surface at the level, with a little to spare. It is found by probing, so
/// a speck far from the rest may be missed unless the function is a distance. Waits for the GPU.
/// Throws `bad_data` if the surface does not end, or if there is none.
[[nodiscard]] Bounds find_bounds(const FieldShader& shader, double level = 0);

} // namespace isomarch
