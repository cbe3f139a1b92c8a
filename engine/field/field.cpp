#include <isomarch/field.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/level.hpp"
#include "engine/core/math.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/validate.hpp"
#include "engine/field/field_shader_state.hpp"
#include "engine/field/field_state.hpp"
#include "engine/field/texel_format.hpp"

#include <utility>

namespace isomarch {
namespace {

void upload(const Context& context, GLuint texture, const Int3& origin, const Volume& samples) {
    gl::upload(gl::device_of(context), texture, to_glm(origin), to_glm(samples.grid().size),
               texel_format(samples.info().type), samples.bytes().data());
}

Volume pasted_into(const Volume& whole, const Int3& origin, const Volume& part) {
    std::vector<std::byte> bytes(whole.bytes().begin(), whole.bytes().end());
    paste(part.bytes(), size_of(part.info().type), {origin, part.grid().size}, bytes,
          whole.grid().size);
    return {whole.info(), std::move(bytes)};
}

void require_own_texture(const gl::Handle& own_texture) {
    if (own_texture.name() == 0)
        fail(ErrorCode::invalid_argument,
             "this field only reads the host's texture; change the texture itself");
}

void require_unchanged(const Context& context, GLuint host_texture, const VolumeInfo& info) {
    const VolumeInfo now = describe_texture(gl::device_of(context).api(), host_texture);
    if (now.grid.size != info.grid.size || now.type != info.type)
        fail(ErrorCode::invalid_argument,
             "texture {} has changed its size or format; make a new field from it", host_texture);
}

} // namespace

void require_same_context(const Context& a, const Context& b) {
    if (&gl::device_of(a) != &gl::device_of(b))
        fail(ErrorCode::invalid_argument,
             "these objects belong to different contexts; make both from one Context");
}

Field::State::State(Context owner, VolumeInfo description, GLuint host_texture)
    : context(std::move(owner)), info(std::move(description)), texture(host_texture) {
    validate(info);
}

Field::State::State(Context owner, VolumeInfo description)
    : State(std::move(owner), std::move(description), 0) {
    own_texture = gl::create_texture_array(gl::device_of(context), "field", to_glm(info.grid.size),
                                           texel_format(info.type).internal_format);
    texture = own_texture.name();
}

march::Source Field::State::source_for(double level, Side inside) {
    const bool is_hosts = own_texture.name() == 0;
    if (is_hosts)
        require_unchanged(context, texture, info);
    if (wide_samples && uploaded_level != level) {
        upload(context, texture, {}, relative_to_level(*wide_samples, level));
        uploaded_level = level;
        note_change();
    }
    return {.texture = texture,
            .target = GLenum(is_hosts ? GL_TEXTURE_3D : GL_TEXTURE_2D_ARRAY),
            .kind = sample_kind(info.type, is_hosts),
            .field_size = to_glm(info.grid.size),
            .revision = revision,
            .threshold =
                wide_samples ? threshold_for({}, 0, inside) : threshold_for(info, level, inside),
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
    VolumeInfo info = describe_texture(gl::device_of(context).api(), texture);
    info.grid.to_world = options.to_world;
    info.slope = options.slope;
    info.intercept = options.intercept;
    info.inside = options.inside;
    return Field(std::make_unique<State>(context, info, texture));
}

Field::Field(Field&& other) noexcept = default;
Field& Field::operator=(Field&& other) noexcept = default;
Field::~Field() = default;

const VolumeInfo& Field::info() const {
    return state_->info;
}

void Field::update(const Int3& origin, const Volume& samples) {
    require_own_texture(state_->own_texture);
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
        upload(state_->context, state_->texture, origin, samples);
        state_->note_change();
    }
}

void Field::update(const FieldShader& shader) {
    update(shader, {{}, grid().size});
}

void Field::update(const FieldShader& shader, const Region& region) {
    const auto& sampler = detail::Access::state(shader);
    require_same_context(state_->context, sampler.context);
    require_own_texture(state_->own_texture);
    validate(region, grid());
    if (info().type != SampleType::float32 || info().slope != 1 || info().intercept != 0)
        fail(ErrorCode::invalid_argument,
             "a shader writes only into unscaled float32, and this field holds {} * {} + {}",
             name(info().type), info().slope, info().intercept);
    state_->note_change(); // First, since sampling can fail after it has written.
    sampler.sample(state_->texture, region, grid().to_world, {});
}

} // namespace isomarch
