#pragma once

#include "compute/gpu/readback.hpp"
#include "compute/march/common/pipeline.hpp"
#include "engine/field/sparse/sparse_samples.hpp"

#include <isomarch/field.hpp>

#include <optional>

namespace isomarch {

/// What a pass needs of a field's samples. One of a bounded function takes no more than that.
enum class Need {
    near_level, ///< The pass goes by Source::key_ranges.
    all_sides,  ///< Away from the level, a sample only has to be on the right side of it.
    all_values,
};

struct Field::State {
    /// Allocates a texture for such samples.
    State(Context owner, VolumeInfo description);
    /// These refer to what is a host's.
    State(Context owner, std::unique_ptr<gpu::Texture> hosts, const TextureOptions& options);
    State(Context owner, const BufferSlice& hosts, VolumeInfo description);

    bool is_hosts() const { return !texture || texture->shape().is_hosts; }
    /// The samples, and their threshold for a level. The caller adds the boxes.
    march::Source source_for(double level, Side inside, Need need);
    /// Replaces all samples of our own texture, now or when they are needed.
    void sample(const std::shared_ptr<Sampler>& sampler, const Placement& placement);
    /// Takes the samples that have been put off.
    void complete();
    /// Starts a copy of our own texture.
    gpu::Readback read_back() {
        complete();
        return gpu::read_back(gpu::device_of(context), *texture, texture->shape().size);
    }
    /// Call for each write to our own texture. A host's may change unseen, so it has no revision.
    void note_change() { revision = gpu::device_of(context).unique_number(); }

    Context context;
    VolumeInfo info;
    /// If it is null, the samples are in `hosts_buffer`.
    std::unique_ptr<gpu::Texture> texture;
    gpu::BufferRange hosts_buffer;
    std::uint64_t revision = 0;
    std::optional<SparseSamples> sparse;

    /// Samples that do not fit a float. The texture then holds them relative to `uploaded_level`.
    std::optional<Volume> wide_samples;
    std::optional<double> uploaded_level;
};

/// Throws unless both belong to one context, since objects mean nothing in another.
void require_same_context(const Context& a, const Context& b);

} // namespace isomarch
