#include "engine/field/glsl/loop_guard.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/glsl/count_rounds.comp.hpp"
#include "engine/field/glsl/tokens.hpp"

#include <algorithm>

namespace isomarch {
namespace {

constexpr std::size_t counter_bytes = 4096;

std::vector<GLuint> read_words(gl::Scope& scope, const gl::Buffer& buffer) {
    std::vector<GLuint> words(buffer.size() / sizeof(GLuint));
    scope.gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    scope.gl.GetNamedBufferSubData(buffer.name(), 0, GLsizeiptr(buffer.size()), words.data());
    return words;
}

bool has_loop(std::string_view code) {
    return std::ranges::any_of(glsl::tokens_of(code), [](glsl::Token token) {
        return glsl::is_one_of(token, {"for", "while"});
    });
}

} // namespace

std::optional<unsigned> loop_limit(gl::Device& device) {
    if (!device.is_software())
        return std::nullopt;
    return device.shared("loop limit", [&]() -> std::optional<unsigned> {
        constexpr unsigned wanted = 1 << 22;
        const gl::Program pass(device, GL_COMPUTE_SHADER, "count_rounds",
                               shaders::count_rounds_comp);
        const gl::Buffer result(device, "rounds", sizeof(GLuint));
        pass.set("rounds_wanted", wanted);
        gl::Scope scope(device);
        scope.provide({{"Rounds", result.whole()}});
        scope.dispatch(pass, {1, 1, 1});
        const GLuint rounds = read_words(scope, result).front();
        return rounds < wanted ? std::optional(rounds) : std::nullopt;
    });
}

LoopGuard::LoopGuard(gl::Device& device, const UserGlsl& code)
    : device_(&device), source_name_(code.name()),
      limit_(has_loop(code.code()) ? loop_limit(device) : std::nullopt) {
    if (limit_)
        counters_ = gl::Buffer(device, "loop guard", counter_bytes);
}

std::vector<std::string> LoopGuard::defines() const {
    return gl::defined_if(limit_.has_value(), "ISOMARCH_GUARD_LOOPS");
}

void LoopGuard::begin(gl::Scope& scope) const {
    if (!limit_)
        return;
    counters_.clear();
    scope.provide({{"IsomarchLoopGuard", counters_.whole()}});
}

void LoopGuard::end(gl::Scope& scope) const {
    if (limit_ && std::ranges::max(read_words(scope, counters_)) > 0)
        fail(ErrorCode::unsupported,
             "{}: its loops run too long for {}, which cuts them off after {} rounds, counting all "
             "loops, and all branches that neighbouring samples take; end them sooner, or use a "
             "hardware GPU",
             source_name_, device_->renderer(), *limit_);
}

} // namespace isomarch
