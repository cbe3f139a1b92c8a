#pragma once

#include "engine/terrain/samples/placed_brush.hpp"
#include "engine/terrain/samples/sample_store.hpp"
#include "engine/terrain/samples/scratch_texture.hpp"

namespace isomarch::terrain {

/// Changes and reads boxes of a store's samples. A call that throws has changed none, or else only
/// those of its finer levels.
class Editor {
public:
    Editor(Context context, SampleStore& store);

    /// Throws if the edit is wrong, whatever the samples.
    void check(const PlacedBrush& brush, const EditOptions& options) const;
    /// One brush as placed at each of some levels, the finest first.
    void apply(std::span<const PlacedBrush> levels, const EditOptions& options);
    /// A copy of what the latest edit that `measures` has removed: parts of cells, by material.
    gpu::Readback removed();

    /// In the form in which they are stored.
    void write(const Block& samples, const void* words, bool are_differences = false);
    gpu::Readback read(const Block& samples);

    std::size_t working_bytes() const { return samples_.bytes() + shape_.bytes(); }
    void free_working_memory() {
        samples_ = ScratchTexture(device_);
        shape_ = ScratchTexture(device_);
    }

private:
    void apply_at_once(std::span<const PlacedBrush> levels, const EditOptions& options);
    const gpu::Texture& sample_shape(const PlacedBrush& brush, const Block& reach);

    Context context_;
    gpu::Device& device_;
    SampleStore& store_;
    const gpu::Program& brush_pass_;
    gpu::ParameterBuffer stamps_;
    ScratchTexture samples_;
    ScratchTexture shape_;
    gpu::Buffer removed_;
    gpu::ReadbackPool removed_copies_;
};

/// Throws unless they are unscaled floats.
void require_plain_floats(const Volume& samples);

} // namespace isomarch::terrain
