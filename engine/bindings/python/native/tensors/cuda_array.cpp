// CUDA arrays for Python: copies to and from them, and the DLPack capsules that hand them on.
#include "engine/bindings/python/native/tensors/cuda_array.hpp"

#include "engine/bindings/c/boundary.hpp"

namespace isomarch::python {
namespace {

/// DLManagedTensor, and what it points to.
struct ManagedTensor {
    cuda::Address data = 0;
    int device_type = 2;
    int device = 0;
    int dimensions = 0;
    std::uint8_t kind = 0;
    std::uint8_t bits = 0;
    std::uint16_t lanes = 1;
    const std::int64_t* shape = nullptr;
    const std::int64_t* strides = nullptr;
    std::uint64_t byte_offset = 0;
    void* manager = nullptr;
    void (*deleter)(ManagedTensor*) = [](ManagedTensor* self) { delete self; };

    std::array<std::int64_t, 2> own_shape{};
    std::array<std::int64_t, 2> own_strides{};
    std::shared_ptr<cuda::Memory> memory{};
};

/// Python's own functions, which we do not link with.
struct CapsuleCalls {
    int (*is_valid)(void* capsule, const char* name);
    void* (*get_pointer)(void* capsule, const char* name);
};

CapsuleCalls capsule_calls{};
constexpr const char* unused_capsule_name = "dltensor";

} // namespace

extern "C" {

isomarch_status isomarch_python_cuda_download(int device, cuda::Address from, std::size_t size,
                                              void* to) {
    return c::guarded([&] {
        const cuda::Current current(device);
        cuda::Current::download(to, from, size);
    });
}

isomarch_status isomarch_python_cuda_upload(int device, const void* from, std::size_t size,
                                            CudaBlock** block) {
    return c::create(block, [&] {
        const cuda::Current current(device);
        const auto memory = current.allocate(size);
        cuda::Current::upload(memory->address, from, size);
        return memory;
    });
}

cuda::Address isomarch_python_block_address(const CudaBlock* block) {
    return block->memory->address;
}

void isomarch_python_block_destroy(CudaBlock* block) {
    delete block;
}

/// Of `rows` single numbers if `columns` is 0.
isomarch_status isomarch_python_dlpack(const CudaBlock* block, cuda::Address data,
                                       std::int64_t rows, std::int64_t columns, int kind, int bits,
                                       const CapsuleCalls* calls, ManagedTensor** result) {
    return c::guarded([&] {
        capsule_calls = *calls;
        auto* const tensor =
            new ManagedTensor{.data = data,
                              .device = block->memory->device,
                              .dimensions = columns == 0 ? 1 : 2,
                              .kind = std::uint8_t(kind),
                              .bits = std::uint8_t(bits),
                              .own_shape = {rows, columns},
                              .own_strides = {std::max<std::int64_t>(columns, 1), 1},
                              .memory = block->memory};
        tensor->shape = tensor->own_shape.data();
        tensor->strides = tensor->own_strides.data();
        *result = tensor;
    });
}

/// A consumer renames the capsule, and then calls the deleter itself.
void isomarch_python_drop_capsule(void* capsule) {
    if (capsule_calls.is_valid(capsule, unused_capsule_name) != 0)
        delete static_cast<ManagedTensor*>(capsule_calls.get_pointer(capsule, unused_capsule_name));
}
}

} // namespace isomarch::python
