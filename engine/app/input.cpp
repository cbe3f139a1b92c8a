#include "engine/app/input.hpp"

#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"

#include <isomarch/histogram.hpp>

#include <utility>

namespace isomarch::app {

InputKind kind_of(const std::filesystem::path& path) {
    return io::has_ending(path, ".glsl") || io::has_ending(path, ".frag") ? InputKind::glsl
                                                                          : InputKind::volume;
}

Input load_input(const std::filesystem::path& path, const InputOptions& options,
                 const Progress& progress) {
    if (progress && !progress("reading", 0))
        fail(ErrorCode::cancelled, "cancelled");
    if (kind_of(path) == InputKind::glsl)
        return {.path = path, .glsl = io::read_text_file(path)};
    return {path, load_volume(path, options.read)};
}

FieldShader compile_input(const Context& context, const Input& input, const InputOptions& options) {
    FieldShader shader(context, input.glsl, {input.path.string(), options.entry});
    for (const auto& [name, value] : options.uniforms)
        shader.set(name, value);
    return shader;
}

Grid sampling_grid(const FieldShader& shader, const InputOptions& options) {
    return Grid::dividing(options.bounds.value_or(shader.bounds()), options.resolution);
}

OpenField open_field(const Context& context, const Input& input, const InputOptions& options) {
    if (input.volume)
        return {Field(context, *input.volume), std::nullopt};
    FieldShader shader = compile_input(context, input, options);
    Field field(context, shader, sampling_grid(shader, options));
    return {std::move(field), std::move(shader)};
}

double default_level(const Input& input) {
    return kind_of(input.path) == InputKind::volume ? suggest_level(histogram(*input.volume)) : 0;
}

} // namespace isomarch::app
