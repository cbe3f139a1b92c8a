#include "compute/base/fail.hpp"
#include "compute/gl/handle.hpp"
#include "compute/gl/scope.hpp"

namespace isomarch::gl {
namespace {

using gpu::BufferUse;

constexpr GLbitfield readback_access =
    GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

GLbitfield storage_flags(BufferUse use) {
    switch (use) {
    case BufferUse::lent: return GL_DYNAMIC_STORAGE_BIT;
    case BufferUse::readback: return readback_access | GL_CLIENT_STORAGE_BIT;
    default: return 0;
    }
}

/// Asks the object, since glGetError would swallow the host's errors.
std::size_t stored_bytes(const Api& gl, GLuint buffer) {
    GLint64 size = 0;
    gl.GetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &size);
    return std::size_t(size);
}

[[noreturn]] void refuse(Device& device, std::size_t size, std::string_view label) {
    device.require_not_lost();
    gpu::fail_for_memory(device, size, label);
}

Handle create_buffer(Device& device, std::string_view label, std::size_t size, GLbitfield flags) {
    const Api& gl = device.api();
    Handle buffer = create(device, GL_BUFFER, gl.CreateBuffers, label);
    gl.NamedBufferStorage(buffer.name(), GLsizeiptr(size), nullptr, flags);
    if (stored_bytes(gl, buffer.name()) != size)
        refuse(device, size, label);
    return buffer;
}

class BufferObject final : public gpu::BufferMemory {
public:
    BufferObject(Device& device, std::string_view label, std::size_t size, BufferUse use)
        : buffer_(create_buffer(device, label, size, storage_flags(use))) {
        if (use == BufferUse::parameters) {
            // Writes take turns in the ring, so that none lands on a copy that is still due.
            constexpr std::size_t turns = 16;
            ring_bytes_ = turns * size;
            ring_ = create_buffer(device, label, ring_bytes_, GL_DYNAMIC_STORAGE_BIT);
        } else if (use == BufferUse::readback) {
            mapped_ = device.api().MapNamedBufferRange(buffer_.name(), 0, GLsizeiptr(size),
                                                       readback_access);
            if (!mapped_)
                refuse(device, size, label);
        }
    }

    std::uint64_t handle() const override { return buffer_.name(); }
    std::byte* mapped() const override { return static_cast<std::byte*>(mapped_); }

    /// Through a copy: once a dispatch's buffer is unbound, NVIDIA's driver lets a direct write
    /// overtake that dispatch.
    void write(std::span<const std::byte> bytes, std::size_t offset) override {
        Device& device = buffer_.device();
        const Handle once =
            ring_bytes_ > 0 ? Handle()
                            : create_buffer(device, "upload", bytes.size(), GL_DYNAMIC_STORAGE_BIT);
        if (staged_ + bytes.size() > ring_bytes_)
            staged_ = 0;
        const GLuint staging = ring_bytes_ > 0 ? ring_.name() : once.name();
        device.api().NamedBufferSubData(staging, GLintptr(staged_), GLsizeiptr(bytes.size()),
                                        bytes.data());
        device.copy({staging, staged_, bytes.size()}, {handle(), offset, bytes.size()});
        staged_ += bytes.size();
    }

private:
    Handle buffer_;
    void* mapped_ = nullptr;
    Handle ring_;
    std::size_t ring_bytes_ = 0;
    std::size_t staged_ = 0;
};

} // namespace

std::unique_ptr<gpu::BufferMemory> Device::allocate(std::string_view label, std::size_t size,
                                                    BufferUse use) {
    return std::make_unique<BufferObject>(*this, label, size, use);
}

void Device::require_in_buffer(const gpu::BufferRange& range, std::string_view role) const {
    if (api().IsBuffer(name_of(range)) == GL_FALSE)
        fail(ErrorCode::invalid_argument, "the {}, {}, names no buffer in this context", role,
             range.buffer);
    const std::size_t stored = stored_bytes(api(), name_of(range));
    if (range.size > stored || range.offset > stored - range.size)
        fail(ErrorCode::invalid_argument,
             "the {}'s {} bytes at offset {} do not fit in its buffer of {}", role, range.size,
             range.offset, stored);
}

void Device::fill(const gpu::BufferRange& range, std::uint32_t word) {
    Scope scope(*this);
    if (word != 0)
        scope.unpack_tightly(); // Mesa reads the value as it would a pixel.
    scope.gl.ClearNamedBufferSubData(name_of(range), GL_R32UI, GLintptr(range.offset),
                                     GLsizeiptr(range.size), GL_RED_INTEGER, GL_UNSIGNED_INT,
                                     word != 0 ? &word : nullptr);
}

void Device::copy(const gpu::BufferRange& source, const gpu::BufferRange& destination) {
    api().CopyNamedBufferSubData(name_of(source), name_of(destination), GLintptr(source.offset),
                                 GLintptr(destination.offset), GLsizeiptr(source.size));
}

} // namespace isomarch::gl
