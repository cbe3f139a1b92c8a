#include <isomarch/append_buffer.hpp>

#include "compute/base/fail.hpp"
#include "compute/gl/fence.hpp"
#include "compute/gl/scope.hpp"
#include "compute/parallel/append.glsl.hpp"
#include "compute/parallel/append_commands.comp.hpp"
#include "compute/parallel/layout.hpp"

#include <limits>

namespace isomarch {
namespace {

using Header = parallel::IsomarchAppendHeader;

bool has_subgroup_sums(const gl::Api& gl) {
    constexpr GLint needed =
        GL_SUBGROUP_FEATURE_ARITHMETIC_BIT_KHR | GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR;
    return gl.KHR_shader_subgroup != 0 &&
           (gl::get_integer(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & needed) == needed;
}

std::size_t buffer_size(const gl::Device& device, std::size_t item_size, std::uint32_t capacity) {
    if (item_size == 0 || item_size % sizeof(GLuint) != 0 || capacity == 0)
        fail(ErrorCode::invalid_argument,
             "an append buffer needs room for an item, whose std430 size is a multiple of 4, not "
             "for {} of {} bytes",
             capacity, item_size);
    const std::size_t most = (device.limits.storage_block_bytes - sizeof(Header)) / item_size;
    if (capacity > most)
        fail(ErrorCode::too_large, "a storage block of {} holds {} items of {} bytes, not {}",
             device.renderer(), most, item_size, capacity);
    return sizeof(Header) + item_size * capacity;
}

} // namespace

std::string append_glsl(const Context& context, const AppendGlslOptions& options) {
    const bool subgroups = options.subgroups && has_subgroup_sums(gl::device_of(context).api());
    return formatted("\n{}{}#line 1\n", subgroups ? "#define ISOMARCH_SUBGROUPS\n" : "",
                     shaders::append_glsl);
}

struct AppendBuffer::State {
    State(Context owner, std::size_t stride, std::uint32_t room)
        : context(std::move(owner)), item_size(stride), capacity(room) {
        Header header{};
        header.capacity = capacity;
        storage.write(gl::bytes_of(header));
    }

    const gl::Fence& request_counts() {
        device.api().MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        report.copy_from(storage.range(0, sizeof(Header)));
        return reported.emplace(device);
    }

    AppendCounts reported_counts() const {
        const Header& header = report.mapped<Header>(0, 1).front();
        return {std::uint32_t(header.count), header.dropped};
    }

    Context context;
    std::size_t item_size;
    std::uint32_t capacity;
    gl::Device& device = gl::device_of(context);
    const gl::Program& commands =
        gl::compute_program(device, "append_commands", shaders::append_commands_comp);
    gl::Buffer storage{device, "append buffer", buffer_size(device, item_size, capacity),
                       gl::BufferUse::upload};
    gl::Buffer report{device, "append counts", sizeof(Header), gl::BufferUse::readback};
    std::optional<gl::Fence> reported;
};

AppendBuffer::AppendBuffer(const Context& context, std::size_t item_size, std::uint32_t capacity)
    : state_(std::make_unique<State>(context, item_size, capacity)) {}

AppendBuffer::AppendBuffer(AppendBuffer&& other) noexcept = default;
AppendBuffer& AppendBuffer::operator=(AppendBuffer&& other) noexcept = default;
AppendBuffer::~AppendBuffer() = default;

std::uint32_t AppendBuffer::capacity() const {
    return state_->capacity;
}

unsigned AppendBuffer::buffer() const {
    return state_->storage.name();
}

BufferSlice AppendBuffer::items() const {
    return {buffer(), sizeof(Header), state_->item_size * capacity()};
}

BufferSlice AppendBuffer::count() const {
    return {buffer(), offsetof(Header, count), sizeof(Header::count)};
}

BufferSlice AppendBuffer::dispatch_command() const {
    return {buffer(), offsetof(Header, dispatch), sizeof(Header::dispatch)};
}

BufferSlice AppendBuffer::draw_command() const {
    return {buffer(), offsetof(Header, draw), sizeof(Header::draw)};
}

void AppendBuffer::clear() {
    assign({});
}

void AppendBuffer::assign(std::span<const std::byte> items) {
    const std::size_t item_count = items.size() / state_->item_size;
    if (items.size() % state_->item_size != 0 || item_count > capacity())
        fail(ErrorCode::invalid_argument,
             "this buffer takes up to {} whole items of {} bytes, so not {} bytes", capacity(),
             state_->item_size, items.size());
    gl::Scope scope(state_->device);
    scope.gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (!items.empty()) {
        // Through a copy, for the reason that gl::ParameterBuffer gives.
        const gl::Buffer staging(state_->device, "appended items", items.size(),
                                 gl::BufferUse::upload);
        staging.write(items);
        state_->storage.copy_from(staging.whole(), sizeof(Header));
    }
    // A clear is queued like a dispatch, whereas a write may wait until the buffer is idle.
    const auto value = GLuint(item_count);
    scope.unpack_tightly(); // Mesa reads the value as it would a pixel.
    scope.gl.ClearNamedBufferSubData(buffer(), GL_R32UI, offsetof(Header, count), sizeof(value),
                                     GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
}

void AppendBuffer::write_commands(const AppendCommandOptions& options) {
    if (options.group_size == 0)
        fail(ErrorCode::invalid_argument, "the group size must be at least 1");
    if (!options.instanced &&
        options.vertices_per_item > std::numeric_limits<GLuint>::max() / capacity())
        fail(ErrorCode::too_large, "{} items of {} vertices exceed one draw; draw them instanced",
             capacity(), options.vertices_per_item);
    gl::Scope scope(state_->device);
    const gl::Program& commands = state_->commands;
    commands.set("group_size", options.group_size);
    commands.set("vertices_per_item", options.vertices_per_item);
    commands.set("instanced", GLuint(options.instanced));
    commands.set("max_groups_per_axis", gl::max_groups_per_axis);
    scope.provide({{"Header", state_->storage.range(0, sizeof(Header))}});
    scope.gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    scope.dispatch(commands, {1, 1, 1});
    scope.gl.MemoryBarrier(parallel::any_buffer_use);
}

AppendCounts AppendBuffer::read_counts() {
    state_->request_counts().wait();
    return state_->reported_counts();
}

std::optional<AppendCounts> AppendBuffer::poll_counts() {
    std::optional<AppendCounts> counts;
    const std::optional<gl::Fence>& reported = state_->reported;
    if (reported && reported->passed())
        counts = state_->reported_counts();
    if (counts || !reported)
        state_->request_counts();
    return counts;
}

} // namespace isomarch
