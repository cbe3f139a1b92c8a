#pragma once

#include "engine/terrain/placed_brush.hpp"
#include "engine/terrain/sample_store.hpp"
#include "engine/terrain/scratch_texture.hpp"

namespace isomarch::terrain {

/// Changes and reads boxes of a store's samples. A call that throws has changed none.
class Editor {
public:
    Editor(Context context, SampleStore& store);

    /// These two return the samples that they may have changed.
    Block apply(const PlacedBrush& brush, const EditOptions& options);
    Block write(const Int3& origin, const Volume& samples);
    Pending<Volume> read(const Region& region, double spacing);

    std::size_t working_bytes() const { return samples_.bytes() + shape_.bytes(); }

private:
    GLuint sample_shape(const PlacedBrush& brush, const Block& reach);

    Context context_;
    gl::Device& device_;
    SampleStore& store_;
    const gl::Program& brush_pass_;
    gl::ParameterBuffer stamp_;
    ScratchTexture samples_;
    ScratchTexture shape_;
};

} // namespace isomarch::terrain
