#pragma once

#include "compute/base/threshold.hpp"
#include "compute/gpu/commands.hpp"
#include "compute/march/common/layout.hpp"

#include <span>
#include <string>
#include <vector>

namespace isomarch::march {

/// How to read a sample. `float_bits` is for a texture of gpu::float_bits.
enum class SampleKind { floating, float_bits, signed_integer, unsigned_integer };

/// Passes that put more triangles after those of each box, for the method `scan`. Neither may
/// throw.
class Addition {
public:
    virtual ~Addition() = default;

    /// Comes first, and adds to the tallies, so that the commit goes by the whole.
    virtual void count(gpu::Commands& commands) const = 0;
    /// Comes last, and has the block Bricks to tell whether to write, and where.
    virtual void write(gpu::Commands& commands) const = 0;
};

/// What to mesh: boxes of one size in a field. The passes read one sample beyond each box.
struct Source {
    /// If it is null, the samples are in `buffer`.
    const gpu::Texture* texture = nullptr;
    gpu::BufferRange buffer{};
    SampleKind kind = SampleKind::floating;
    unsigned sample_bits = 32;
    ivec3 field_size{};
    /// Equal only for the same texture with the same samples, which lets an extraction at a new
    /// level skip empty space. Zero if that is not known.
    std::uint64_t revision = 0;
    /// If it has a buffer: bounds on the keys of each block of the field, by y, then x, then z.
    /// Samples are then valid only in the blocks whose bounds the threshold cuts.
    gpu::BufferRange key_ranges{};
    Threshold threshold{};
    /// Reverses the winding, for a model matrix that mirrors.
    bool mirrored = false;
    /// Leaves out the cells that have a NaN corner. Only for floats.
    bool skips_missing = false;
    /// In samples, at least 2 along each axis.
    ivec3 box_size{};
    std::span<const Box> boxes{};
    const Addition* addition = nullptr;
};

/// These three prepare a shader that includes samples.glsl. The program is set to the source's
/// level until it is next asked for, and the job has only the samples' part.
const gpu::Program& program_for_samples(gpu::Device& device, std::string_view name,
                                        std::string_view text, const Source& source,
                                        std::vector<std::string> defines = {});
void bind_samples(gpu::Commands& commands, const Source& source);
Job job_for_samples(const Source& source);

} // namespace isomarch::march
