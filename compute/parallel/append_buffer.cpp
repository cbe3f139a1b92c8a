#include <isomarch/append_buffer.hpp>

#include "compute/base/fail.hpp"
#include "compute/gpu/device.hpp"
#include "compute/gpu/readback.hpp"
#include "compute/parallel/append.glsl.hpp"
#include "compute/parallel/append_commands.comp.hpp"
#include "compute/parallel/layout.hpp"

#include <limits>

namespace isomarch {
namespace {

using Header = parallel::IsomarchAppendHeader;

std::size_t buffer_size(const gpu::Device& device, std::size_t item_size, std::uint32_t capacity) {
    if (item_size == 0 || item_size % sizeof(std::uint32_t) != 0 || capacity == 0)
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

AppendCounts counts_in(const gpu::Readback& report) {
    const Header& header = report.get<Header>().front();
    return {std::uint32_t(header.count), header.dropped};
}

} // namespace

std::string append_glsl(const Context& context, const AppendGlslOptions& options) {
    const bool subgroups = options.subgroups && gpu::device_of(context).has_subgroup_sums();
    return formatted("\n{}{}#line 1\n", subgroups ? "#define ISOMARCH_SUBGROUPS\n" : "",
                     shaders::append_glsl);
}

struct AppendBuffer::State {
    State(Context owner, std::size_t stride, std::uint32_t room)
        : context(std::move(owner)), item_size(stride), capacity(room) {
        Header header{};
        header.capacity = capacity;
        storage.write(gpu::bytes_of(header));
    }

    const gpu::Readback& request_counts() {
        gpu::Readback copy = reports.take(sizeof(Header));
        const auto commands = device.record();
        commands->barrier(gpu::Use::buffer_transfer);
        copy.copy_from(storage.range(0, sizeof(Header)));
        copy.send();
        return report.emplace(std::move(copy));
    }

    BufferSlice slice(std::size_t offset, std::size_t size) const {
        return gpu::to_slice(device, storage.range(offset, size));
    }

    Context context;
    std::size_t item_size;
    std::uint32_t capacity;
    gpu::Device& device = gpu::device_of(context);
    const gpu::Program& command_pass =
        gpu::compute_program(device, "append_commands", shaders::append_commands_comp);
    gpu::Buffer storage{device, "append buffer", buffer_size(device, item_size, capacity),
                        gpu::BufferUse::lent};
    /// One may still be on its way while the next sets out.
    gpu::ReadbackPool reports{device, "append counts", 2 * sizeof(Header)};
    std::optional<gpu::Readback> report;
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
    if (count().vulkan_buffer != 0)
        fail(ErrorCode::unsupported,
             "an append buffer on Vulkan has no name of OpenGL's; use vulkan::buffer_of(whole())");
    return count().buffer;
}

BufferSlice AppendBuffer::whole() const {
    return state_->slice(0, state_->storage.size());
}

BufferSlice AppendBuffer::items() const {
    return state_->slice(sizeof(Header), state_->item_size * capacity());
}

BufferSlice AppendBuffer::count() const {
    return state_->slice(offsetof(Header, count), sizeof(Header::count));
}

BufferSlice AppendBuffer::dispatch_command() const {
    return state_->slice(offsetof(Header, dispatch), sizeof(Header::dispatch));
}

BufferSlice AppendBuffer::draw_command() const {
    return state_->slice(offsetof(Header, draw), sizeof(Header::draw));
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
    const auto commands = state_->device.record();
    commands->barrier(gpu::Use::buffer_transfer);
    state_->storage.write(items, sizeof(Header));
    state_->device.fill(state_->storage.range(offsetof(Header, count), sizeof(Header::count)),
                        std::uint32_t(item_count));
}

void AppendBuffer::write_commands(const AppendCommandOptions& options) {
    if (options.group_size == 0)
        fail(ErrorCode::invalid_argument, "the group size must be at least 1");
    if (!options.instanced &&
        options.vertices_per_item > std::numeric_limits<std::uint32_t>::max() / capacity())
        fail(ErrorCode::too_large, "{} items of {} vertices exceed one draw; draw them instanced",
             capacity(), options.vertices_per_item);
    const auto commands = state_->device.record();
    const gpu::Program& pass = state_->command_pass;
    pass.set("group_size", options.group_size);
    pass.set("vertices_per_item", options.vertices_per_item);
    pass.set("instanced", unsigned(options.instanced));
    pass.set("max_groups_per_axis", gpu::max_groups_per_axis);
    commands->provide({{"Header", state_->storage.range(0, sizeof(Header))}});
    commands->barrier(gpu::Use::storage);
    commands->dispatch(pass, {1, 1, 1});
    commands->barrier(gpu::Use::any_of_buffer);
}

AppendCounts AppendBuffer::read_counts() {
    return counts_in(state_->request_counts());
}

std::optional<AppendCounts> AppendBuffer::poll_counts() {
    std::optional<AppendCounts> counts;
    const std::optional<gpu::Readback>& report = state_->report;
    if (report && report->has_arrived())
        counts = counts_in(*report);
    if (counts || !report)
        state_->request_counts();
    return counts;
}

} // namespace isomarch
