#include "engine/field/sparse/sparse_samples.hpp"

#include "compute/base/pieces.hpp"
#include "compute/march/common/layout.hpp"
#include "engine/core/math.hpp"
#include "engine/field/sparse/fill_blocks.comp.hpp"
#include "engine/field/sparse/list_blocks.comp.hpp"
#include "engine/field/sparse/plan_samples.comp.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace isomarch {
namespace {

using glm::uint;
using glm::uvec2;

#include "engine/field/sparse/block_layout.glsl"

static_assert(isomarch_block_edge == march::block_edge, "the mesher reads the blocks' key ranges");

/// That of a uvec3 in a buffer.
constexpr std::size_t command_stride = sizeof(glm::uvec4);

/// Of the field's blocks, for each dispatch. Most are not listed, so it may be far more than a
/// dispatch of all samples takes.
constexpr unsigned blocks_per_dispatch = 1 << 15;
constexpr unsigned blocks_per_paced_dispatch = 1 << 13;

std::size_t count_of(glm::ivec3 blocks) {
    return std::size_t(blocks.x) * blocks.y * blocks.z;
}

/// How far from a cube's middle the level may be met for a mesh to read one of the cube's samples:
/// a normal reads two steps from its vertex.
double reach_of(int edge, const Affine& to_world) {
    const glm::dmat3 axes(to_glm(to_world));
    double diagonal = 0;
    for (const double y : {-1, 1})
        for (const double z : {-1, 1})
            diagonal = std::max(diagonal, glm::length(axes * glm::dvec3(1, y, z)));
    return (edge - 1) * diagonal / 2 + 2 * std::ranges::max(to_world.spacing());
}

/// How far a place may be off: a little of a step, and a few last digits of a float.
double rounding_of(const Placement& placement, glm::ivec3 size) {
    const glm::dmat4 matrix = to_glm(placement.to_world);
    double farthest = glm::length(glm::dvec3(matrix[3]));
    for (int axis = 0; axis < 3; ++axis)
        farthest += glm::length(matrix[axis]) * (placement.tile_origin[axis] + size[axis]);
    return 0.02 * std::ranges::max(placement.to_world.spacing()) + 1e-6 * farthest;
}

float as_float(double value) {
    constexpr double largest = std::numeric_limits<float>::max();
    return float(std::clamp(value, -largest, largest));
}

} // namespace

SparseSamples::SparseSamples(gpu::Device& device, const gpu::Texture& texture)
    : device_(&device), texture_(&texture),
      block_counts_(pieces_covering(texture.shape().size, glm::ivec3(isomarch_block_edge))),
      blocks_(device, "blocks", (count_of(block_counts_) + 1) * sizeof(IsomarchBlock)),
      key_ranges_(device, "KeyRanges", count_of(block_counts_) * sizeof(glm::ivec2)),
      plan_(device, "plan of the samples", 2 * command_stride) {
    blocks_.clear();
}

void SparseSamples::defer(std::shared_ptr<Sampler> sampler, const Placement& placement) {
    parameters_ = sampler->parameters.snapshot();
    sampler_ = std::move(sampler);
    placement_ = placement;
    sampled_level_.reset();
}

gpu::BufferRange SparseSamples::sample_near(double level) {
    if (sampled_level_ != level) {
        sampled_level_.reset(); // First, since sampling can fail after it has written.
        is_filled_ = false;
        run_passes(level);
        sampled_level_ = level;
    }
    return key_ranges_.whole();
}

void SparseSamples::set_uniforms(const gpu::Program& pass, double level) const {
    const double slope = sampler_->lipschitz.value_or(0);
    const double rounding =
        slope * rounding_of(placement_, texture_->shape().size) + 1e-6 * std::abs(level);
    const auto clearance = [&](int edge) {
        return as_float(slope * reach_of(edge, placement_.to_world) + rounding);
    };
    pass.set("isomarch_to_world", glm::mat4(to_glm(placement_.to_world)));
    pass.set("isomarch_size", texture_->shape().size);
    pass.set("isomarch_level", as_float(level));
    pass.set("isomarch_lipschitz", as_float(slope));
    pass.set("isomarch_rounding", as_float(rounding));
    pass.set("isomarch_block_clearance", clearance(isomarch_block_edge));
    pass.set("isomarch_cell_clearance", clearance(isomarch_cell_edge));
}

void SparseSamples::run_passes(double level) {
    const auto& list = gpu::compute_program(*device_, "list_blocks", shaders::list_blocks_comp);
    const auto& plan = gpu::compute_program(*device_, "plan_samples", shaders::plan_samples_comp);
    const auto sample_parts = unsigned(pieces_covering<std::size_t>(
        count_of(block_counts_),
        placement_.is_paced ? blocks_per_paced_dispatch : blocks_per_dispatch));
    const unsigned cell_parts = pieces_covering(sample_parts, isomarch_blocks_per_group);
    set_uniforms(sampler_->program(), level);
    set_uniforms(list, level);
    plan.set("parts", glm::uvec2(cell_parts, sample_parts));

    const auto commands = device_->record();
    const Rewind rewind(sampler_->parameters, parameters_);
    commands->provide({{"IsomarchBlocks", blocks_.whole()},
                       {"KeyRanges", key_ranges_.whole()},
                       {"Plan", plan_.whole()}});
    using enum Sampler::Stage;
    sampler_->begin(*commands, *texture_, placement_);
    sampler_->run_over_box(*commands, block_middles, {{}, to_array(block_counts_)});
    commands->barrier(gpu::Use::storage);
    commands->dispatch(list, list.groups_covering(block_counts_));
    commands->barrier(gpu::Use::storage);
    commands->dispatch(plan, {1, 1, 1});
    commands->barrier(gpu::Use::storage | gpu::Use::indirect);
    sampler_->run_over_list(*commands, cell_middles, plan_.range(0, command_stride), cell_parts);
    commands->barrier(gpu::Use::storage);
    sampler_->run_over_list(*commands, listed_samples, plan_.range(command_stride, command_stride),
                            sample_parts);
    sampler_->end(*commands);
}

void SparseSamples::fill() {
    if (is_filled_ || !sampled_level_)
        return;
    const auto& pass = gpu::compute_program(*device_, "fill_blocks", shaders::fill_blocks_comp);
    set_uniforms(pass, *sampled_level_);
    const auto commands = device_->record();
    commands->provide({{"IsomarchBlocks", blocks_.whole()}, {"IsomarchSlope", plan_.whole()}});
    commands->bind_image(0, *texture_);
    commands->barrier(gpu::Use::image);
    const glm::ivec3 size = texture_->shape().size;
    commands->dispatch(pass, pass.groups_covering({size.x, size.y, block_counts_.z}));
    commands->barrier(gpu::Use::sampling);
    is_filled_ = true;
}

void SparseSamples::complete() {
    sampled_level_.reset();
    {
        const Rewind rewind(sampler_->parameters, parameters_);
        sampler_->sample(*texture_, {{}, to_array(texture_->shape().size)}, placement_);
    }
    drop();
}

} // namespace isomarch
