#include "engine/field/sampler.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/field/glsl/entry.hpp"
#include "engine/field/paint/paint_by_shader.comp.hpp"
#include "engine/field/paint/probe.comp.hpp"
#include "engine/field/sample.comp.hpp"

#include <glm/common.hpp>

#include <utility>

namespace isomarch {
namespace {

/// Drivers reset a GPU that stays busy for a few seconds, and a user's function may be slow.
constexpr glm::ivec3 most_per_dispatch(128, 128, 64);

/// The conversion keeps the first component of a vector, where the distance is by custom.
std::string bridge_to(const std::string& entry) {
    return "float isomarch_field(vec3 isomarch_p) { return float(" + entry + "(isomarch_p)); }";
}

std::string advice_on(const std::string& entry) {
    return "If " + entry +
           " takes more than a point or returns a struct, call it from a new function, "
           "float field(vec3 p), and name that with `ShaderOptions::entry`.";
}

} // namespace

Sampler::Sampler(Context owner, const UserGlsl& code, const std::string& entry,
                 std::optional<double> bound, std::vector<ShaderResource> resources)
    : context(std::move(owner)), lipschitz(bound), code_(code), entry_(entry),
      loop_guard_(gpu::device_of(context), code),
      program_(code.compile(gpu::device_of(context), "sample", shaders::sample_comp,
                            loop_guard_.defines(), bridge_to(entry), advice_on(entry))),
      slope_(gpu::device_of(context), "steepest slope", gpu::range_alignment),
      slope_copies_(gpu::device_of(context), "steepest slope", gpu::range_alignment),
      parameters(gpu::device_of(context), *program_, code, std::move(resources)) {
    slope_.clear();
    compile_color();
}

// A colour function that will not do must not keep the shape from opening.
void Sampler::compile_color() try {
    color_problem_ = code_.name() + " does not define vec3 color(vec3 p)";
    if (!glsl::defines_color(code_.code()))
        return;
    painter_.emplace(gpu::device_of(context), code_, "paint_by_shader",
                     shaders::paint_by_shader_comp,
                     "vec3 isomarch_color(vec3 isomarch_p) { return vec3(color(isomarch_p)); }",
                     "Its colours come from vec3 color(vec3 p).");
    parameters.add(painter_->program(), code_);
} catch (const Error& error) {
    if (error.code() != ErrorCode::shader && error.code() != ErrorCode::unsupported)
        throw;
    painter_.reset();
    color_problem_ = error.what();
}

ShaderPainter& Sampler::painter() {
    if (!painter_)
        throw Error(ErrorCode::shader, color_problem_);
    return *painter_;
}

std::vector<FieldPoint> Sampler::probe(std::span<const Double3> points, double step) {
    if (!prober_) {
        ShaderPainter prober(gpu::device_of(context), code_, "probe", shaders::probe_comp,
                             bridge_to(entry_), advice_on(entry_));
        parameters.add(prober.program(), code_);
        prober_ = std::move(prober);
    }
    parameters.store(parameters.snapshot());
    prober_->program().set("isomarch_step", float(step));
    std::vector<FieldPoint> results;
    results.reserve(points.size());
    for (const auto& [gradient, value] : prober_->at(points))
        results.push_back({value, {gradient[0], gradient[1], gradient[2]}});
    return results;
}

void Sampler::sample(const gpu::Texture& texture, const Region& texels,
                     const Placement& placement) {
    const auto commands = gpu::device_of(context).record();
    commands->provide({{"IsomarchBlocks", slope_.whole()}}); // This stage does not use it.
    begin(*commands, texture, placement);
    run_over_box(*commands, Stage::all_samples, texels);
    end(*commands);
}

void Sampler::begin(gpu::Commands& commands, const gpu::Texture& texture,
                    const Placement& placement) {
    program_->set("isomarch_tile_origin", to_glm(placement.tile_origin));
    program_->set("isomarch_to_world", glm::mat4(to_glm(placement.to_world)));
    is_paced_ = placement.is_paced;
    commands.bind_image(0, texture);
    commands.provide({{"IsomarchSlope", slope_.whole()}});
    // Earlier passes may still be reading the samples.
    commands.barrier(gpu::Use::image | gpu::Use::storage);
    loop_guard_.begin(commands);
}

void Sampler::end(gpu::Commands& commands) {
    last_dispatch_.reset();
    commands.barrier(gpu::Use::sampling | gpu::Use::texture_transfer | gpu::Use::buffer_transfer);
    loop_guard_.end(commands);
}

void Sampler::run_over_box(gpu::Commands& commands, Stage stage, const Region& box) {
    const glm::ivec3 origin = to_glm(box.origin);
    const glm::ivec3 end = origin + to_glm(box.size);
    program_->set("isomarch_stage", stage);
    program_->set("isomarch_end", end);
    const bool takes_more = gpu::device_of(context).limits.flush_drains && !is_paced_;
    const glm::ivec3 step = most_per_dispatch * (takes_more ? 2 : 1);
    for (glm::ivec3 first = origin; first.z < end.z; first.z += step.z)
        for (first.y = origin.y; first.y < end.y; first.y += step.y)
            for (first.x = origin.x; first.x < end.x; first.x += step.x) {
                program_->set("isomarch_first", first);
                commands.dispatch(*program_,
                                  program_->groups_covering(glm::min(step, end - first)));
                hand_over(commands);
            }
}

void Sampler::run_over_list(gpu::Commands& commands, Stage stage, const gpu::BufferRange& command,
                            unsigned parts) {
    has_unchecked_samples_ = true;
    program_->set("isomarch_stage", stage);
    for (unsigned part = 0; part < parts; ++part) {
        program_->set("isomarch_part", glm::uvec2(part, parts));
        commands.dispatch_indirect(*program_, command);
        hand_over(commands);
    }
}

void Sampler::hand_over(gpu::Commands& commands) {
    commands.flush();
    if (!is_paced_)
        return;
    if (const auto earlier = std::exchange(last_dispatch_, gpu::device_of(context).fence()))
        earlier->wait();
}

std::optional<double> Sampler::excess_slope(bool waits) {
    if (has_unchecked_samples_ && (waits || !slope_copy_)) {
        gpu::Readback copy = slope_copies_.take(sizeof(float));
        copy.copy_from(slope_.range(0, sizeof(float)));
        copy.send();
        slope_copy_ = std::move(copy);
        has_unchecked_samples_ = false;
    }
    if (slope_copy_ && (waits || slope_copy_->has_arrived())) {
        steepest_ = slope_copy_->get<float>().front();
        slope_copy_.reset();
    }
    return steepest_ > 0 ? std::optional<double>(steepest_) : std::nullopt;
}

} // namespace isomarch
