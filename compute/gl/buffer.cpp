#include "compute/gl/buffer.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"

#include <algorithm>

namespace isomarch::gl {
namespace {

constexpr GLbitfield readback_access =
    GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;

GLbitfield storage_flags(BufferUse use) {
    switch (use) {
    case BufferUse::upload: return GL_DYNAMIC_STORAGE_BIT;
    case BufferUse::readback: return readback_access | GL_CLIENT_STORAGE_BIT;
    case BufferUse::device: break;
    }
    return 0;
}

} // namespace

Buffer::Buffer(Device& device, std::string_view label, std::size_t size, BufferUse use)
    : handle_(create(device, GL_BUFFER, device.api().CreateBuffers, label)), size_(size) {
    const Api& gl = device.api();
    const GLsizeiptr stored = std::max(GLsizeiptr(size), GLsizeiptr{4}); // Zero is an error.
    gl.NamedBufferStorage(name(), stored, nullptr, storage_flags(use));
    if (use == BufferUse::readback)
        mapped_ =
            static_cast<std::byte*>(gl.MapNamedBufferRange(name(), 0, stored, readback_access));

    // Ask the object, since glGetError would swallow the host's errors.
    GLint64 allocated = 0;
    gl.GetNamedBufferParameteri64v(name(), GL_BUFFER_SIZE, &allocated);
    if (allocated != stored || (use == BufferUse::readback && !mapped_)) {
        device.require_not_lost();
        fail(ErrorCode::too_large, "{} has no memory for {} MiB of {}", device.renderer(),
             pieces_covering(size, std::size_t{1} << 20), label);
    }
}

void Buffer::clear() const {
    handle_.device().api().ClearNamedBufferData(name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT,
                                                nullptr);
}

void Buffer::write(std::span<const std::byte> bytes, std::size_t offset) const {
    handle_.device().api().NamedBufferSubData(name(), GLintptr(offset), GLsizeiptr(bytes.size()),
                                              bytes.data());
}

void Buffer::copy_from(const BufferRange& source, std::size_t offset) const {
    if (source.size > 0)
        handle_.device().api().CopyNamedBufferSubData(source.buffer, name(),
                                                      GLintptr(source.offset), GLintptr(offset),
                                                      GLsizeiptr(source.size));
}

void reserve(Buffer& buffer, Device& device, std::string_view label, std::size_t size,
             BufferUse use) {
    if (size <= buffer.size())
        return;
    buffer = {}; // Make room first.
    buffer = Buffer(device, label, size, use);
    if (use != BufferUse::upload) // NVIDIA's driver lets a write of over 64 KiB overtake this.
        buffer.clear();
}

void ParameterBuffer::make_room(std::size_t size) {
    // Writes take turns in the staging buffer, so that none lands on a copy that is still due.
    constexpr std::size_t turns = 16;
    reserve(staging_, *device_, label_, turns * size, BufferUse::upload);
    reserve(buffer_, *device_, label_, size);
}

BufferRange ParameterBuffer::set(std::span<const std::byte> bytes) {
    if (!std::ranges::equal(bytes, contents_)) {
        contents_.clear();
        make_room(bytes.size());
        if (staged_ + bytes.size() > staging_.size())
            staged_ = 0;
        staging_.write(bytes, staged_);
        buffer_.copy_from(staging_.range(staged_, bytes.size()));
        staged_ += bytes.size();
        contents_.assign(bytes.begin(), bytes.end());
    }
    return buffer_.range(0, bytes.size());
}

} // namespace isomarch::gl
