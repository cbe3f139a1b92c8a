#include <isomarch/field.hpp>

#include "compute/base/fail.hpp"
#include "compute/base/grid_vertex.hpp"
#include "compute/base/pieces.hpp"
#include "compute/gl/texture.hpp"
#include "engine/core/math.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/validate.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/field/field_state.hpp"
#include "engine/field/texels.hpp"

#include <utility>

namespace isomarch {
namespace {

void upload(const gpu::Texture& texture, const Int3& origin, const Volume& samples) {
    texture.write(to_glm(origin), to_glm(samples.grid().size), samples.bytes().data());
}

Volume pasted_into(const Volume& whole, const Int3& origin, const Volume& part) {
    std::vector<std::byte> bytes(whole.bytes().begin(), whole.bytes().end());
    paste(part.bytes(), size_of(part.info().type), {origin, part.grid().size}, bytes,
          whole.grid().size);
    return {whole.info(), std::move(bytes)};
}

void require_own_samples(bool is_hosts) {
    if (is_hosts)
        fail(ErrorCode::invalid_argument,
             "this field only reads the host's texture or buffer; change that itself");
}

gpu::BufferRange samples_in(const gpu::Device& device, const BufferSlice& slice,
                            const VolumeInfo& info) {
    if (size_of(info.type) > sizeof(float))
        fail(ErrorCode::unsupported, "a buffer's samples may have up to 32 bits, so not be {}",
             name(info.type));
    const gpu::BufferRange range = gpu::checked_range(device, slice, "slice");
    const std::size_t bytes = pieces_covering(byte_count(info), sizeof(float)) * sizeof(float);
    if (range.size < bytes)
        fail(ErrorCode::invalid_argument, "{} samples of {} take {} bytes, and the slice has {}",
             info.grid.sample_count(), name(info.type), bytes, range.size);
    const gpu::BufferRange samples = range.part(0, bytes);
    if (gpu::BindableRange(samples).range.size > device.limits.storage_block_bytes ||
        std::ranges::max(info.grid.size) > longest_exact_side)
        fail(ErrorCode::too_large, "{} reads at most {} bytes of a buffer, and {} samples a side",
             device.renderer(), device.limits.storage_block_bytes, longest_exact_side);
    return samples;
}

} // namespace

void require_same_context(const Context& a, const Context& b) {
    if (&gpu::device_of(a) != &gpu::device_of(b))
        fail(ErrorCode::invalid_argument,
             "these objects belong to different contexts; make both from one Context");
}

Field::State::State(Context owner, VolumeInfo description)
    : context(std::move(owner)), info(std::move(description)) {
    validate(info);
    texture = gpu::create_texture(gpu::device_of(context), "field", to_glm(info.grid.size),
                                  texel_for(info.type));
}

Field::State::State(Context owner, std::unique_ptr<gpu::Texture> hosts,
                    const TextureOptions& options)
    : context(std::move(owner)), info{{to_array(hosts->shape().size), options.to_world},
                                      sample_type_in(hosts->shape().texel),
                                      options.slope,
                                      options.intercept,
                                      options.inside},
      texture(std::move(hosts)) {
    validate(info);
}

Field::State::State(Context owner, const BufferSlice& hosts, VolumeInfo description)
    : context(std::move(owner)), info(std::move(description)) {
    validate(info);
    hosts_buffer = samples_in(gpu::device_of(context), hosts, info);
}

void Field::State::sample(const std::shared_ptr<Sampler>& sampler, const Placement& placement) {
    note_change(); // First, since sampling can fail after it has written.
    if (sampler->lipschitz) {
        if (!sparse)
            sparse.emplace(gpu::device_of(context), *texture);
        sparse->defer(sampler, placement);
        return;
    }
    if (sparse)
        sparse->drop();
    sampler->sample(*texture, whole(info.grid), placement);
}

void Field::State::complete() {
    if (sparse && sparse->is_deferred())
        sparse->complete();
}

march::Source Field::State::source_for(double level, Side inside, Need need) {
    const Threshold threshold =
        wide_samples ? threshold_for({}, 0, inside) : threshold_for(info, level, inside);
    gpu::BufferRange key_ranges;
    if (need == Need::all_values)
        complete();
    if (sparse && sparse->is_deferred()) {
        key_ranges = sparse->sample_near(level);
        if (need == Need::all_sides)
            sparse->fill();
    }
    if (texture)
        texture->require_unchanged();
    else
        gpu::device_of(context).require_in_buffer(hosts_buffer, "field");
    if (wide_samples && uploaded_level != level) {
        const auto relative = relative_to_level(*wide_samples, level);
        uploaded_level.reset();
        note_change();
        upload(*texture, {}, relative);
        uploaded_level = level;
    }
    return {.texture = texture.get(),
            .buffer = hosts_buffer,
            .kind = sample_kind(info.type, is_hosts()),
            .sample_bits = 8 * unsigned(size_of(info.type)),
            .field_size = to_glm(info.grid.size),
            .revision = revision,
            .key_ranges = key_ranges,
            .threshold = threshold,
            .mirrored = info.grid.to_world.determinant() < 0};
}

Field::Field(std::unique_ptr<State> state) : state_(std::move(state)) {}

Field::Field(const Context& context, const Volume& volume)
    : state_(std::make_unique<State>(context, volume.info())) {
    if (fits_a_float(volume.info().type))
        update({}, volume);
    else
        state_->wide_samples = volume;
}

Field::Field(const Context& context, const FieldShader& shader, const Grid& grid)
    : state_(std::make_unique<State>(context, VolumeInfo{.grid = grid, .inside = Side::below})) {
    update(shader);
}

Field Field::from_texture(const Context& context, unsigned texture, const TextureOptions& options) {
    return Field(std::make_unique<State>(
        context, std::make_unique<gl::Texture>(gl::device_of(context), texture), options));
}

Field Field::from_buffer(const Context& context, const BufferSlice& samples,
                         const VolumeInfo& info) {
    return Field(std::make_unique<State>(context, samples, info));
}

Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

const VolumeInfo& Field::info() const {
    return state_->info;
}

void Field::update(const Int3& origin, const Volume& samples) {
    require_own_samples(state_->is_hosts());
    validate(Region{origin, samples.grid().size}, grid());
    const VolumeInfo& given = samples.info();
    if (given.type != info().type || given.slope != info().slope ||
        given.intercept != info().intercept)
        fail(ErrorCode::invalid_argument,
             "the field holds {} * {} + {}, so it cannot take samples of {} * {} + {}",
             name(info().type), info().slope, info().intercept, name(given.type), given.slope,
             given.intercept);
    if (std::optional<Volume>& wide = state_->wide_samples) {
        wide = pasted_into(*wide, origin, samples);
        state_->uploaded_level.reset();
    } else {
        state_->complete();
        state_->note_change(); // First, since an upload can fail after it has written.
        upload(*state_->texture, origin, samples);
    }
}

void Field::update(const FieldShader& shader) {
    update(shader, {{}, grid().size});
}

void Field::update(const FieldShader& shader, const Region& region) {
    const std::shared_ptr<Sampler>& sampler = sampler_of(shader);
    require_same_context(state_->context, sampler->context);
    require_own_samples(state_->is_hosts());
    validate(region, grid());
    if (info().type != SampleType::float32 || info().slope != 1 || info().intercept != 0)
        fail(ErrorCode::invalid_argument,
             "a shader writes only into unscaled float32, and this field holds {} * {} + {}",
             name(info().type), info().slope, info().intercept);
    if (region == whole(grid())) {
        state_->sample(sampler, {grid().to_world});
        return;
    }
    state_->complete();
    state_->note_change(); // First, since sampling can fail after it has written.
    sampler->sample(*state_->texture, region, {grid().to_world});
}

} // namespace isomarch
