#pragma once

#include "compute/base/threshold.hpp"
#include "compute/gl/scope.hpp"
#include "compute/march/common/layout.hpp"

#include <isomarch/method.hpp>

#include <span>
#include <string>
#include <vector>

namespace isomarch::march {

/// How to read a texture. `float_bits` is for one in the format gl::float_bits.
enum class SampleKind { floating, float_bits, signed_integer, unsigned_integer };

/// What to mesh: boxes of one size in a texture. The passes read one sample beyond each box.
struct Source {
    GLuint texture = 0;
    GLenum target = GL_TEXTURE_2D_ARRAY; ///< Or GL_TEXTURE_3D, as a host's texture is.
    SampleKind kind = SampleKind::floating;
    /// The size of the texture.
    ivec3 field_size{};
    /// Equal only for the same texture with the same samples, which lets an extraction at a new
    /// level skip empty space. Zero if that is not known.
    std::uint64_t revision = 0;
    Threshold threshold{};
    /// Reverses the winding, for a model matrix that mirrors.
    bool mirrored = false;
    /// Leaves out the cells that have a NaN corner. Only for floats.
    bool skips_missing = false;
    /// In samples, at least 2 along each axis.
    ivec3 box_size{};
    std::span<const Box> boxes{};
};

/// These two prepare a shader that includes samples.glsl.
std::vector<std::string> sampler_defines(const Source& source);
void bind_samples(gl::Scope& scope, gl::Device& device, const Source& source);

/// Where the meshes go. Only the vertices and indices may be larger than a storage block.
struct Target {
    gl::BufferRange vertices;
    gl::BufferRange indices;
    /// DrawCommands, zeroed before their first use.
    gl::BufferRange draws;
    /// One Report for each box.
    gl::BufferRange reports;
};

/// Changes to a method that only the benchmark asks for.
enum class Experiment {
    none,
    without_stores,           ///< Of `atomic`; it leaves no mesh.
    without_stores_work_kept, ///< The same, with the vertices still computed.
    loop_per_cell,            ///< Of `scan_cell` or `atomic_grouped`.
};

/// One method's passes and working memory.
class Pipeline {
public:
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    virtual ~Pipeline() = default;

    /// Issues an extraction and the barriers for any use of its results, and waits for nothing.
    /// The scan methods take many boxes, the atomic ones only one.
    void run(const Source& source, const Target& target);

    /// How many meshes of a box's capacity the target must hold; see spare_room.glsl.
    virtual unsigned mesh_copies() const = 0;
    virtual std::size_t working_bytes() const;

protected:
    Pipeline(gl::Device& device, Experiment experiment);

    /// Called with the job, samples, boxes, case table, tallies, draws and reports bound or
    /// provided.
    virtual void run_passes(gl::Scope& scope, const Source& source, const Target& target,
                            const Job& job) = 0;

    /// Readies a pass that includes store.glsl to write one range of the target.
    static void bind_range(gl::Scope& scope, const gl::Program& pass, const Target& target,
                           const Job& job, uint range);

    gl::Device& device() const { return device_; }
    gl::BufferRange tallies() const { return tallies_.whole(); }
    /// A pass, compiled for the experiment and for whether cells are skipped.
    const gl::Program& pass_program(std::string_view name, std::string_view text,
                                    const Source& source, std::vector<std::string> defines) const;
    /// The same for one that reads samples, and so depends on their kind.
    const gl::Program& sampling_program(std::string_view name, std::string_view text,
                                        const Source& source,
                                        std::vector<std::string> defines = {}) const;

private:
    gl::Device& device_;
    Experiment experiment_;
    gl::ParameterBuffer job_;
    gl::ParameterBuffer boxes_;
    gl::Buffer tallies_;
};

} // namespace isomarch::march
