#include "compute/gl/handle.hpp"

#include "compute/base/fail.hpp"

#include <cassert>
#include <string>

namespace isomarch::gl {

Handle::Handle(Device& device, GLenum kind, GLuint name, std::string_view label)
    : device_(&device), kind_(kind), name_(name) {
    if (name == 0) {
        device.require_not_lost();
        fail(ErrorCode::too_large, "{} has no memory for {}", device.renderer(), label);
    }
    constexpr std::size_t longest_label = 200; // OpenGL guarantees 256 characters.
    const std::string text = "isomarch " + std::string(label.substr(0, longest_label));
    device.api().ObjectLabel(kind, name, -1, text.c_str());
}

Handle::~Handle() {
    const Api* const usable = name_ == 0 ? nullptr : device_->api_if_usable();
    if (!usable)
        return;
    const Api& gl = *usable;
    switch (kind_) {
    case GL_BUFFER: gl.DeleteBuffers(1, &name_); break;
    case GL_FRAMEBUFFER: gl.DeleteFramebuffers(1, &name_); break;
    case GL_PROGRAM: gl.DeleteProgram(name_); break;
    case GL_PROGRAM_PIPELINE: gl.DeleteProgramPipelines(1, &name_); break;
    case GL_QUERY: gl.DeleteQueries(1, &name_); break;
    case GL_RENDERBUFFER: gl.DeleteRenderbuffers(1, &name_); break;
    case GL_SAMPLER: gl.DeleteSamplers(1, &name_); break;
    case GL_TEXTURE: gl.DeleteTextures(1, &name_); break;
    case GL_VERTEX_ARRAY: gl.DeleteVertexArrays(1, &name_); break;
    default: assert(false);
    }
}

Handle create(Device& device, GLenum kind, PFNGLCREATEBUFFERSPROC create_objects,
              std::string_view label) {
    GLuint name = 0;
    create_objects(1, &name);
    return {device, kind, name, label};
}

} // namespace isomarch::gl
