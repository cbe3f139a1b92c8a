#pragma once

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

/// Samples on the GPU, in a texture. No call waits for the GPU. Each constructor throws if the
/// grid is beyond the device. On a software driver that cuts long loops short, sampling a shader
/// that has a loop does wait, and throws if one was cut.
class Field {
public:
    /// Uploads the samples. Those of 8 or 16 bits, and floats, stay as they are. A float cannot
    /// hold wider ones, so the field keeps those, and uploads `value - level` for each new level.
    Field(const Context& context, const Volume& volume);

    /// Samples a shader of the same context on `grid`, as floats, with the inside below.
    Field(const Context& context, const FieldShader& shader, const Grid& grid);

    /// Reads the red channel of the host's 3-D texture in place: floats, normalised numbers, or
    /// integers of up to 16 bits. The host keeps the texture alive, and may change its samples at
    /// any time; after image stores it issues GL_TEXTURE_FETCH_BARRIER_BIT.
    static Field from_texture(const Context& context, unsigned texture,
                              const TextureOptions& options = {});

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

} // namespace isomarch
