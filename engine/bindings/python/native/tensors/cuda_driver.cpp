#include "engine/bindings/python/native/tensors/cuda_driver.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/platform.hpp"

#include <map>
#include <mutex>

namespace isomarch::cuda {
namespace {

/// CUDA_EXTERNAL_MEMORY_HANDLE_DESC, for a file descriptor.
struct ExternalHandle {
    int type = 1;
    alignas(void*) int descriptor = -1;
    void* name = nullptr;
    std::uint64_t size = 0;
    std::array<unsigned, 17> flags_and_reserved{};
};

/// CUDA_EXTERNAL_MEMORY_BUFFER_DESC.
struct ExternalBuffer {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::array<unsigned, 17> flags_and_reserved{};
};

constexpr std::uintptr_t legacy_stream = 1;

/// A function of the driver, found once.
template <typename... Parameters>
class Call {
public:
    explicit Call(const char* name)
        : name_(name), function_(reinterpret_cast<int (*)(Parameters...)>(
                           platform::driver_function(platform::Driver::cuda, name))) {
        if (!function_)
            fail(ErrorCode::no_device, "CUDA's driver is missing, or too old to have {}", name);
    }

    int unchecked(Parameters... arguments) const { return function_(arguments...); }

    void operator()(Parameters... arguments) const {
        constexpr int no_memory = 2;
        if (const int result = function_(arguments...); result == no_memory)
            fail(ErrorCode::too_large, "CUDA is out of memory");
        else if (result != 0)
            fail(ErrorCode::no_device, "{} has failed, with CUDA's error {}", name_, result);
    }

private:
    const char* name_;
    int (*function_)(Parameters...);
};

struct Driver {
    Call<unsigned> init{"cuInit"};
    Call<int*, int> get_device{"cuDeviceGet"};
    Call<void*, int> get_uuid{"cuDeviceGetUuid"};
    Call<void**, int> retain_context{"cuDevicePrimaryCtxRetain"};
    Call<void*> push_context{"cuCtxPushCurrent_v2"};
    Call<void**> pop_context{"cuCtxPopCurrent_v2"};
    Call<> finish_context{"cuCtxSynchronize"};
    Call<std::uintptr_t> finish_stream{"cuStreamSynchronize"};
    Call<Address*, std::size_t> allocate{"cuMemAlloc_v2"};
    Call<Address> free{"cuMemFree_v2"};
    Call<Address, Address, std::size_t> copy{"cuMemcpyDtoD_v2"};
    Call<Address, const void*, std::size_t> upload{"cuMemcpyHtoD_v2"};
    Call<void*, Address, std::size_t> download{"cuMemcpyDtoH_v2"};
    Call<void**, const ExternalHandle*> import{"cuImportExternalMemory"};
    Call<Address*, void*, const ExternalBuffer*> map{"cuExternalMemoryGetMappedBuffer"};
    Call<void*> drop_import{"cuDestroyExternalMemory"};
};

const Driver& driver() {
    static const Driver loaded;
    return loaded;
}

int handle_of(int device) {
    int handle = 0;
    driver().get_device(&handle, device);
    return handle;
}

/// It is retained for good, since results may outlive everything else.
void* primary_context(int device) {
    static std::mutex mutex;
    static std::map<int, void*> contexts;
    const std::scoped_lock lock(mutex);
    void*& context = contexts[device];
    if (!context) {
        driver().init(0);
        driver().retain_context(&context, handle_of(device));
    }
    return context;
}

/// Failures are ignored, since the driver may have shut down by then.
std::shared_ptr<Memory> owned(int device, Address address, void* imported) {
    return {new Memory{device, address},
            [&calls = driver(), context = primary_context(device), imported](Memory* memory) {
                if (calls.push_context.unchecked(context) == 0) {
                    calls.free.unchecked(memory->address);
                    if (imported)
                        calls.drop_import.unchecked(imported);
                    void* popped = nullptr;
                    calls.pop_context.unchecked(&popped);
                }
                delete memory;
            }};
}

} // namespace

Current::Current(int device) : device_(device) {
    driver().push_context(primary_context(device));
}

Current::~Current() { // NOLINT(bugprone-exception-escape): the driver has been loaded by now.
    void* popped = nullptr;
    driver().pop_context.unchecked(&popped);
}

std::array<std::uint8_t, 16> Current::uuid() const {
    std::array<std::uint8_t, 16> bytes{};
    driver().get_uuid(bytes.data(), handle_of(device_));
    return bytes;
}

std::shared_ptr<Memory> Current::allocate(std::size_t size) const {
    Address address = 0;
    driver().allocate(&address, std::max<std::size_t>(size, 1));
    return owned(device_, address, nullptr);
}

std::shared_ptr<Memory> Current::import(int descriptor, std::size_t size) const {
    const ExternalHandle handle{.descriptor = descriptor, .size = size};
    void* imported = nullptr;
    driver().import(&imported, &handle);
    const std::shared_ptr<Memory> memory = owned(device_, 0, imported);
    const ExternalBuffer all{.size = size};
    driver().map(&memory->address, imported, &all);
    return memory;
}

void Current::copy(Address to, Address from, std::size_t size) {
    driver().copy(to, from, size);
    driver().finish_stream(legacy_stream);
}

void Current::upload(Address to, const void* from, std::size_t size) {
    driver().upload(to, from, size);
    driver().finish_stream(legacy_stream);
}

void Current::download(void* to, Address from, std::size_t size) {
    driver().download(to, from, size);
}

void Current::finish_all_streams() {
    driver().finish_context();
}

} // namespace isomarch::cuda
