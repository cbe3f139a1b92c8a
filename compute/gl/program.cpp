#include "compute/gl/program.hpp"

#include "compute/base/fail.hpp"

#include <array>

namespace isomarch::gl {
namespace {

using Kind = gpu::Uniform::Kind;

std::string info_log(const Api& gl, GLuint program) {
    GLint length = 0;
    gl.GetProgramiv(program, GL_INFO_LOG_LENGTH, &length);
    std::string log(length, '\0');
    gl.GetProgramInfoLog(program, length, &length, log.data());
    log.resize(length);
    return log;
}

/// The names of a program's active resources of one kind, by index.
std::vector<std::string> resource_names(const Api& gl, GLuint program, GLenum kind) {
    GLint count = 0;
    GLint longest = 0;
    gl.GetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    gl.GetProgramInterfaceiv(program, kind, GL_MAX_NAME_LENGTH, &longest);
    std::vector<std::string> names(count, std::string(longest, '\0'));
    for (GLuint index = 0; index < names.size(); ++index) {
        GLsizei length = 0;
        gl.GetProgramResourceName(program, kind, index, longest, &length, names[index].data());
        names[index].resize(length);
    }
    return names;
}

std::vector<gpu::Uniform> loose_uniforms(const Api& gl, GLuint program) {
    const std::vector<std::string> names = resource_names(gl, program, GL_UNIFORM);
    std::vector<gpu::Uniform> uniforms;
    for (GLuint index = 0; index < names.size(); ++index) {
        GLint type = 0;
        GLint length = 0;
        gl.GetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
        gl.GetActiveUniformsiv(program, 1, &index, GL_UNIFORM_SIZE, &length);
        if (const GLint location = gl.GetUniformLocation(program, names[index].c_str());
            location >= 0)
            uniforms.emplace_back(names[index], type, length, location);
    }
    return uniforms;
}

/// Gives them their bindings.
std::vector<std::string> read_uniform_blocks(const Api& gl, GLuint program) {
    std::vector<std::string> read;
    for (GLuint index = 0;
         const std::string& name : resource_names(gl, program, GL_UNIFORM_BLOCK)) {
        GLint is_read = GL_FALSE;
        gl.GetActiveUniformBlockiv(program, index, GL_UNIFORM_BLOCK_REFERENCED_BY_COMPUTE_SHADER,
                                   &is_read);
        if (is_read == GL_TRUE) {
            gl.UniformBlockBinding(program, index, first_users_binding + GLuint(read.size()));
            read.push_back(name);
        }
        ++index;
    }
    return read;
}

} // namespace

Program::Program(Device& device, GLenum stage, const gpu::ProgramSource& source)
    : gpu::Program(source.name) {
    const Api& gl = device.api();
    const std::string text = source.with_defines();
    const char* const characters = text.c_str();
    handle_ = Handle(device, GL_PROGRAM, gl.CreateShaderProgramv(stage, 1, &characters), name());

    GLint linked = GL_FALSE;
    gl.GetProgramiv(handle(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        device.require_not_lost();
        fail(ErrorCode::shader, "{} does not compile:\n{}", name(), info_log(gl, handle()));
    }

    glm::ivec3 group_size(1);
    if (stage == GL_COMPUTE_SHADER)
        gl.GetProgramiv(handle(), GL_COMPUTE_WORK_GROUP_SIZE, &group_size.x);
    describe(
        {resource_names(gl, handle(), GL_SHADER_STORAGE_BLOCK), loose_uniforms(gl, handle()),
         group_size,
         source.has_user_code ? read_uniform_blocks(gl, handle()) : std::vector<std::string>()});
    for (GLint unit = first_users_binding; const gpu::Uniform& uniform : uniforms())
        if (source.has_user_code && uniform.kind == Kind::texture)
            gl.ProgramUniform1i(handle(), uniform.place, unit++);
    for (GLuint index = 0; index < storage_blocks().size(); ++index)
        gl.ShaderStorageBlockBinding(handle(), index, index);
}

void Program::store(const gpu::Uniform& uniform, const void* components) const {
    const Api& gl = handle_.device().api();
    const auto upload = [&]<typename T>(T, const auto& setters) {
        setters[uniform.rows - 1](handle(), uniform.place, uniform.length,
                                  static_cast<const T*>(components));
    };
    const std::array matrix_setters{
        gl.ProgramUniformMatrix2fv,   gl.ProgramUniformMatrix2x3fv, gl.ProgramUniformMatrix2x4fv,
        gl.ProgramUniformMatrix3x2fv, gl.ProgramUniformMatrix3fv,   gl.ProgramUniformMatrix3x4fv,
        gl.ProgramUniformMatrix4x2fv, gl.ProgramUniformMatrix4x3fv, gl.ProgramUniformMatrix4fv};
    if (uniform.columns > 1)
        matrix_setters[3 * (uniform.columns - 2) + uniform.rows - 2](
            handle(), uniform.place, uniform.length, GL_FALSE,
            static_cast<const GLfloat*>(components));
    else if (uniform.kind == Kind::real)
        upload(GLfloat{}, std::array{gl.ProgramUniform1fv, gl.ProgramUniform2fv,
                                     gl.ProgramUniform3fv, gl.ProgramUniform4fv});
    else if (uniform.kind == Kind::natural)
        upload(GLuint{}, std::array{gl.ProgramUniform1uiv, gl.ProgramUniform2uiv,
                                    gl.ProgramUniform3uiv, gl.ProgramUniform4uiv});
    else
        upload(GLint{}, std::array{gl.ProgramUniform1iv, gl.ProgramUniform2iv, gl.ProgramUniform3iv,
                                   gl.ProgramUniform4iv});
}

void Program::load(const gpu::Uniform& uniform, void* components) const {
    const Api& gl = handle_.device().api();
    for (int element = 0; element < uniform.length; ++element) {
        const GLint location =
            element == 0 ? uniform.place
                         : gl.GetUniformLocation(
                               handle(), formatted("{}[{}]", uniform.name, element).c_str());
        const int skipped = element * uniform.components();
        if (location < 0)
            continue;
        if (uniform.kind == Kind::real)
            gl.GetUniformfv(handle(), location, static_cast<GLfloat*>(components) + skipped);
        else if (uniform.kind == Kind::natural)
            gl.GetUniformuiv(handle(), location, static_cast<GLuint*>(components) + skipped);
        else
            gl.GetUniformiv(handle(), location, static_cast<GLint*>(components) + skipped);
    }
}

std::unique_ptr<gpu::Program> Device::compile(const gpu::ProgramSource& source) {
    return std::make_unique<Program>(*this, GL_COMPUTE_SHADER, source);
}

} // namespace isomarch::gl
