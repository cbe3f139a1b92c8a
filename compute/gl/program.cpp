#include "compute/gl/program.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"

#include <utility>

namespace isomarch::gl {
namespace {

std::string with_defines(std::string_view source, std::span<const std::string> defines) {
    const std::size_t after_version = source.find('\n') + 1;
    std::string text(source.substr(0, after_version));
    for (const std::string& define : defines)
        text += "#define " + define + "\n";
    return text.append(source.substr(after_version));
}

std::string info_log(const Api& gl, GLuint program) {
    GLint length = 0;
    gl.GetProgramiv(program, GL_INFO_LOG_LENGTH, &length);
    std::string log(length, '\0');
    gl.GetProgramInfoLog(program, length, &length, log.data());
    log.resize(length);
    return log;
}

} // namespace

Program::Program(Device& device, GLenum stage, std::string name, std::string_view source,
                 std::span<const std::string> defines)
    : name_(std::move(name)) {
    const Api& gl = device.api();
    const std::string text = with_defines(source, defines);
    const char* const characters = text.c_str();
    handle_ = Handle(device, GL_PROGRAM, gl.CreateShaderProgramv(stage, 1, &characters), name_);

    GLint linked = GL_FALSE;
    gl.GetProgramiv(handle(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        device.require_not_lost();
        fail(ErrorCode::shader, "{} does not compile:\n{}", name_, info_log(gl, handle()));
    }

    storage_blocks_ = resource_names(gl, handle(), GL_SHADER_STORAGE_BLOCK);
    for (GLuint index = 0; index < storage_blocks_.size(); ++index)
        gl.ShaderStorageBlockBinding(handle(), index, index);
}

glm::uvec3 Program::groups_covering(glm::uvec3 invocations) const {
    glm::ivec3 size(1);
    api().GetProgramiv(handle(), GL_COMPUTE_WORK_GROUP_SIZE, &size.x);
    return pieces_covering(invocations, glm::uvec3(size));
}

GLint Program::location(const char* uniform) const {
    return api().GetUniformLocation(handle(), uniform);
}

void Program::set(const char* uniform, GLuint value) const {
    api().ProgramUniform1ui(handle(), location(uniform), value);
}

void Program::set(const char* uniform, const glm::ivec3& value) const {
    api().ProgramUniform3iv(handle(), location(uniform), 1, &value.x);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    api().ProgramUniformMatrix4fv(handle(), location(uniform), 1, GL_FALSE, &value[0].x);
}

const Program& compute_program(Device& device, std::string_view name, std::string_view source,
                               std::span<const std::string> defines) {
    std::string key = formatted("program {}", static_cast<const void*>(source.data()));
    for (const std::string& define : defines)
        key += " " + define;
    return device.shared(key, [&] {
        return Program(device, GL_COMPUTE_SHADER, std::string(name), source, defines);
    });
}

std::vector<std::string> resource_names(const Api& gl, GLuint program, GLenum interface) {
    GLint count = 0;
    GLint longest = 0;
    gl.GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    gl.GetProgramInterfaceiv(program, interface, GL_MAX_NAME_LENGTH, &longest);
    std::vector<std::string> names(count, std::string(longest, '\0'));
    for (GLuint index = 0; index < names.size(); ++index) {
        GLsizei length = 0;
        gl.GetProgramResourceName(program, interface, index, longest, &length, names[index].data());
        names[index].resize(length);
    }
    return names;
}

} // namespace isomarch::gl
