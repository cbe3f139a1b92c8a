#include "engine/bindings/python/native/tensors/cuda_link.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "compute/vulkan/device.hpp"

#include <algorithm>

namespace isomarch::python {
namespace {

Context open_same_device(const cuda::Current& current) {
    const std::vector<GpuInfo> gpus = vulkan::headless_gpus();
    const auto same = std::ranges::find(gpus, current.uuid(), &GpuInfo::uuid);
    if (same == gpus.end())
        fail(ErrorCode::unsupported,
             "Vulkan does not reach this CUDA device; install libvulkan1, and give a container "
             "NVIDIA_DRIVER_CAPABILITIES=all");
    return vulkan::headless_on(*same);
}

} // namespace

SharedBuffer::SharedBuffer(vk::Device& device, const cuda::Current& current, std::size_t its_size)
    : size(its_size), buffer(device, "CUDA array", size, vk::Heap::exports) {
    const auto [descriptor, memory_size] = buffer.export_memory();
    memory = current.import(descriptor, memory_size);
}

CudaLink::CudaLink(const cuda::Current& current) : context_(open_same_device(current)) {}

gpu::BufferRange CudaLink::bring(const cuda::Current& current, cuda::Address from,
                                 std::size_t size) {
    vk::Device& device = vk::device_of(context_);
    const std::size_t in_words = pieces_covering(size, sizeof(float)) * sizeof(float);
    if (in_words > device.limits.storage_block_bytes)
        fail(ErrorCode::unsupported, "{} reads at most {} bytes of a buffer", device.renderer(),
             device.limits.storage_block_bytes);
    if (!input_ || input_->size < in_words) {
        input_.reset();
        input_ = std::make_unique<SharedBuffer>(device, current, in_words);
    }
    cuda::Current::copy(input_->memory->address, from, size);
    take_back_returned();
    input_->buffer.acquire();
    return input_->range(0, in_words);
}

void CudaLink::take_back_returned() {
    std::unique_lock lock(returning_);
    const auto returned = std::exchange(returned_, {});
    lock.unlock();
    if (!returned.empty())
        cuda::Current::finish_all_streams();
    spare_.insert(spare_.end(), returned.begin(), returned.end());
}

std::shared_ptr<cuda::Memory>
CudaLink::lend(const cuda::Current& current, std::size_t size,
               const std::function<void(const gpu::BufferRange&)>& write) {
    vk::Device& device = vk::device_of(context_);
    // Those of other sizes go, so that the spare ones take about as much as the meshes in use.
    std::erase_if(spare_,
                  [&](const auto& old) { return old->size < size || old->size > 2 * size; });
    if (spare_.empty()) // With room for a mesh that changes a little.
        spare_.push_back(std::make_shared<SharedBuffer>(device, current, size + size / 8));
    const std::shared_ptr<SharedBuffer> shared = spare_.back();
    write(shared->range(0, size));
    shared->buffer.release();
    device.finish();
    spare_.pop_back();
    return {shared->memory.get(), [this, lent = shared](cuda::Memory*) mutable {
                const std::scoped_lock lock(returning_);
                returned_.push_back(std::move(lent));
            }};
}

void CudaLink::drop_buffers() {
    take_back_returned();
    spare_.clear();
    input_.reset();
    vk::device_of(context_).queue.release_all();
}

} // namespace isomarch::python
