#pragma once

#include "compute/vulkan/buffer.hpp"
#include "engine/bindings/python/native/tensors/cuda_driver.hpp"

#include <mutex>
#include <vector>

namespace isomarch::python {

/// Memory that both APIs see. Vulkan allocates it, since it cannot open what CUDA's frameworks
/// have.
struct SharedBuffer {
    SharedBuffer(vk::Device& device, const cuda::Current& current, std::size_t its_size);

    gpu::BufferRange range(std::size_t offset, std::size_t bytes) const {
        return {buffer.handle(), offset, bytes};
    }

    std::size_t size;
    vk::Buffer buffer;
    std::shared_ptr<cuda::Memory> memory;
};

/// A CUDA device as Vulkan sees it, and the buffers between the two. They are kept from call to
/// call, since sharing one takes longer than meshing does. It must outlive all that it has lent.
class CudaLink {
public:
    /// Throws if Vulkan does not reach the device.
    explicit CudaLink(const cuda::Current& current);

    const Context& context() const { return context_; }

    /// Copies some of CUDA's memory, once the stream's earlier work is done.
    gpu::BufferRange bring(const cuda::Current& current, cuda::Address from, std::size_t size);

    /// Has `write` fill a buffer, waits for that, and lends the buffer to CUDA.
    std::shared_ptr<cuda::Memory> lend(const cuda::Current& current, std::size_t size,
                                       const std::function<void(const gpu::BufferRange&)>& write);

    /// Frees the buffers that are not lent.
    void drop_buffers();

private:
    void take_back_returned();

    Context context_;
    std::unique_ptr<SharedBuffer> input_;
    std::vector<std::shared_ptr<SharedBuffer>> spare_;
    /// Any thread returns buffers, while kernels may still be reading them.
    std::mutex returning_;
    std::vector<std::shared_ptr<SharedBuffer>> returned_;
};

} // namespace isomarch::python
