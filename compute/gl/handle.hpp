#pragma once

#include "compute/gl/device.hpp"

#include <string_view>
#include <utility>

namespace isomarch::gl {

/// Owns one OpenGL object. Its device must outlive it.
class Handle {
public:
    Handle() = default;

    /// Adopts an object of a kind that glObjectLabel knows, such as GL_BUFFER, and labels it.
    Handle(Device& device, GLenum kind, GLuint name, std::string_view label);

    Handle(Handle&& other) noexcept { swap(other); }

    Handle& operator=(Handle other) noexcept {
        swap(other);
        return *this;
    }

    ~Handle();

    GLuint name() const { return name_; }
    Device& device() const { return *device_; }

private:
    void swap(Handle& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(kind_, other.kind_);
        std::swap(name_, other.name_);
    }

    Device* device_ = nullptr;
    GLenum kind_ = 0;
    GLuint name_ = 0;
};

/// Creates an object with one of the glCreate functions that take a count and an array.
Handle create(Device& device, GLenum kind, PFNGLCREATEBUFFERSPROC create_objects,
              std::string_view label);

} // namespace isomarch::gl
