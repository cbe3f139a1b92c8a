#pragma once

#include "compute/march/common/pipeline.hpp"

#include <isomarch/field.hpp>

#include <optional>

namespace isomarch {

struct Field::State {
    /// Allocates a texture for such samples.
    State(Context owner, VolumeInfo description);
    /// Refers to a host's texture.
    State(Context owner, VolumeInfo description, GLuint host_texture);

    /// The texture, and its threshold for a level. The caller adds the boxes.
    march::Source source_for(double level, Side inside);
    /// Call after each write to our own texture. A host's may change unseen, so it has no revision.
    void note_change() { revision = gl::device_of(context).unique_number(); }

    Context context;
    VolumeInfo info;
    gl::Handle own_texture;
    GLuint texture = 0;
    std::uint64_t revision = 0;

    /// Samples that do not fit a float. The texture then holds them relative to `uploaded_level`.
    std::optional<Volume> wide_samples;
    std::optional<double> uploaded_level;
};

/// Throws unless both belong to one context, since object names mean nothing in another.
void require_same_context(const Context& a, const Context& b);

} // namespace isomarch
