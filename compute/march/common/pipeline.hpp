#pragma once

#include "compute/gpu/device.hpp"
#include "compute/march/common/source.hpp"

#include <isomarch/method.hpp>

#include <span>
#include <string>
#include <vector>

namespace isomarch::march {

/// Where the meshes go. Only the vertices and indices may be larger than a storage block.
struct Target {
    gpu::BufferRange vertices;
    gpu::BufferRange indices;
    /// DrawCommands, zeroed before their first use.
    gpu::BufferRange draws;
    /// One Report for each box.
    gpu::BufferRange reports;
    /// Beside the vertices, for an Addition to fill.
    gpu::BufferRange extras{};
};

/// Changes to a method that only the benchmark asks for.
enum class Experiment {
    none,
    without_stores,           ///< Of `atomic`; it leaves no mesh.
    without_stores_work_kept, ///< The same, with the vertices still computed.
    loop_per_cell,            ///< Of `scan_cell` or `atomic_grouped`.
    subgroup_sums,            ///< Of `atomic_grouped`: subgroups add up before the group does.
    atomic_per_subgroup,      ///< The same with no group, and so with a loop per cell.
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
    Pipeline(gpu::Device& device, Experiment experiment);

    /// Called with the job, samples, boxes, case table, tallies, draws and reports bound or
    /// provided.
    virtual void run_passes(gpu::Commands& commands, const Source& source, const Target& target,
                            const Job& job) = 0;

    /// Readies a pass that includes store.glsl to write one range of the target.
    static void bind_range(gpu::Commands& commands, const gpu::Program& pass, const Target& target,
                           const Job& job, uint range);

    gpu::Device& device() const { return device_; }
    gpu::BufferRange tallies() const { return tallies_.whole(); }
    /// A pass, compiled for the experiment and for whether cells are skipped.
    const gpu::Program& pass_program(std::string_view name, std::string_view text,
                                     const Source& source, std::vector<std::string> defines) const;
    /// The same for one that reads samples, and so depends on their kind.
    const gpu::Program& sampling_program(std::string_view name, std::string_view text,
                                         const Source& source,
                                         std::vector<std::string> defines = {}) const;

private:
    std::vector<std::string> with_common_defines(const Source& source,
                                                 std::vector<std::string> defines) const;

    gpu::Device& device_;
    Experiment experiment_;
    gpu::ParameterBuffer job_;
    gpu::ParameterBuffer boxes_;
    gpu::Buffer tallies_;
};

} // namespace isomarch::march
