#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

// The little that we use of CUDA's driver, which is loaded when it is first needed. Calls throw if
// it is missing or fails.

namespace isomarch::cuda {

using Address = std::uint64_t;

/// Memory of a device. It may go on any thread.
struct Memory {
    int device = 0;
    Address address = 0;
};

/// While it lives, this thread works in the context that a device's frameworks share. Its work is
/// on the legacy default stream, which DLPack's producers are told of.
class Current {
public:
    explicit Current(int device);
    Current(const Current&) = delete;
    Current& operator=(const Current&) = delete;
    ~Current();

    std::array<std::uint8_t, 16> uuid() const;

    std::shared_ptr<Memory> allocate(std::size_t size) const;
    /// Takes over the descriptor of some of Vulkan's memory.
    std::shared_ptr<Memory> import(int descriptor, std::size_t size) const;

    /// These return when the copy, and so all earlier work of the stream, is done.
    static void copy(Address to, Address from, std::size_t size);
    static void upload(Address to, const void* from, std::size_t size);
    static void download(void* to, Address from, std::size_t size);
    static void finish_all_streams();

private:
    int device_;
};

} // namespace isomarch::cuda
