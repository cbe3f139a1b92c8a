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
    const gpu::Texture& sample_shape(const PlacedBrush& brush, const Block& reach);

    Context context_;
    gpu::Device& device_;
    SampleStore& store_;
    const gpu::Program& brush_pass_;
    gpu::ParameterBuffer stamp_;
    ScratchTexture samples_;
    ScratchTexture shape_;
};

} // namespace isomarch::terrain
