#include "engine/field/shader_parameters.hpp"

#include "compute/base/fail.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace isomarch {
namespace {

using Kind = ShaderParameter::Kind;

/// Empty unless the uniform can be a parameter.
std::optional<Kind> kind_of(const gpu::Uniform& uniform) {
    switch (uniform.kind) {
    case gpu::Uniform::Kind::real: return Kind::real;
    case gpu::Uniform::Kind::integer: return Kind::integer;
    case gpu::Uniform::Kind::natural: return Kind::natural;
    case gpu::Uniform::Kind::boolean: return Kind::boolean;
    default: return std::nullopt;
    }
}

std::size_t word_count(const gpu::Uniform& uniform) {
    return std::size_t(uniform.components()) * uniform.length;
}

template <typename Component>
std::vector<double> load_as(const gpu::Program& program, const gpu::Uniform& uniform) {
    std::vector<Component> components(word_count(uniform));
    program.load(uniform, components.data());
    return {components.begin(), components.end()};
}

std::vector<double> load(const gpu::Program& program, const gpu::Uniform& uniform, Kind kind) {
    if (kind == Kind::real)
        return load_as<float>(program, uniform);
    return kind == Kind::natural ? load_as<std::uint32_t>(program, uniform)
                                 : load_as<std::int32_t>(program, uniform);
}

void store_one(std::span<const gpu::Program* const> programs, const ShaderParameter& parameter) {
    std::vector<std::uint32_t> words(parameter.value.size());
    std::ranges::transform(parameter.value, words.begin(), [&](double number) {
        return parameter.kind == Kind::real ? std::bit_cast<std::uint32_t>(float(number))
                                            : std::uint32_t(std::int64_t(number));
    });
    for (const gpu::Program* const program : programs)
        if (const gpu::Uniform* const uniform = program->find(parameter.name)) {
            words.resize(std::max(words.size(), word_count(*uniform)));
            program->store(*uniform, words.data());
        }
}

void check_number(const ShaderParameter& parameter, double number) {
    const auto require = [&](bool is_fit, std::string_view what) {
        if (!is_fit)
            fail(ErrorCode::invalid_argument, "the uniform {} takes {}, not {}", parameter.name,
                 what, number);
    };
    const bool is_whole = number == std::floor(number);
    if (parameter.kind == Kind::real)
        require(std::abs(number) <= std::numeric_limits<float>::max(), "finite numbers");
    else if (parameter.kind == Kind::natural)
        require(is_whole && number >= 0 && number <= std::numeric_limits<std::uint32_t>::max(),
                "whole numbers from 0 to 4294967295");
    else
        require(is_whole && std::abs(number) <= std::numeric_limits<int>::max(), "whole numbers");
}

} // namespace

ShaderParameters::ShaderParameters(gpu::Device& device, const gpu::Program& program,
                                   const UserGlsl& code, std::vector<ShaderResource> resources)
    : device_(&device), source_name_(code.name()), resources_(std::move(resources)) {
    add(program, code);
}

void ShaderParameters::attach(const gpu::Program& program,
                              std::span<const ShaderResource> resources) const {
    const auto given = [&](std::string_view kind, const std::string& name) {
        const auto found = std::ranges::find(resources, name, &ShaderResource::name);
        if (found == resources.end())
            fail(
                ErrorCode::unsupported,
                "{} reads the {} {}, and none comes with it; compute those values in code, or give "
                "it to the library as a ShaderResource",
                source_name_, kind, name);
        return *found;
    };
    for (const gpu::Uniform& uniform : program.uniforms()) {
        if (uniform.kind == gpu::Uniform::Kind::image && gpu::is_users(uniform.name))
            fail(ErrorCode::unsupported,
                 "{} reads the texture {}, which is not a single sampler of the kind 1D, 2D, 3D, "
                 "Cube or 2DArray",
                 source_name_, uniform.name);
        if (uniform.kind == gpu::Uniform::Kind::texture) {
            const ShaderResource texture = given("texture", uniform.name);
            device_->require_suits(texture, uniform);
            program.attach(texture);
        }
    }
    for (const auto* const blocks : {&program.uniform_blocks(), &program.storage_blocks()})
        for (const std::string& name : *blocks) {
            if (!gpu::is_users(name))
                continue;
            const ShaderResource block = given("buffer", name);
            const gpu::BufferRange range = gpu::checked_range(*device_, block.buffer, name);
            if (range.size == 0 || range.offset % gpu::range_alignment != 0)
                fail(ErrorCode::invalid_argument,
                     "the block {} takes a buffer with a size, at an offset that is a multiple of "
                     "{}",
                     name, gpu::range_alignment);
            program.attach(block);
        }
}

void ShaderParameters::add(const gpu::Program& program, const UserGlsl& code) {
    attach(program, resources_);
    std::vector<ShaderParameter> all = all_;
    std::vector<ShaderParameter> list = list_;
    for (const gpu::Uniform& uniform : program.uniforms()) {
        const std::optional<Kind> kind = kind_of(uniform);
        if (!kind || !gpu::is_users(uniform.name))
            continue;
        ShaderParameter found{uniform.name, *kind, load(program, uniform, *kind)};
        if (const auto known = std::ranges::find(all, uniform.name, &ShaderParameter::name);
            known != all.end()) {
            // This program may read more of an array.
            for (std::size_t word = known->value.size(); word < found.value.size(); ++word)
                known->value.push_back(found.value[word]);
            continue;
        }
        all.push_back(found);
        if (uniform.is_array || uniform.columns > 1 || uniform.name.find('.') != std::string::npos)
            continue;
        if (const auto range = code.annotation("range", 2, uniform.name))
            found.range = {range->front(), range->back()};
        list.push_back(found);
    }
    for (auto* const parameters : {&all, &list})
        std::ranges::stable_sort(*parameters, {}, [&](const ShaderParameter& parameter) {
            return code.declaration_of(parameter.name);
        });
    programs_.push_back(&program);
    all_ = std::move(all);
    list_ = std::move(list);
}

const gpu::Uniform& ShaderParameters::uniform_named(std::string_view name) const {
    for (const gpu::Program* const program : programs_)
        if (const gpu::Uniform* const uniform = program->find(name);
            uniform != nullptr && std::ranges::count(all_, name, &ShaderParameter::name) > 0)
            return *uniform;
    std::vector<std::string> names(all_.size());
    std::ranges::transform(all_, names.begin(), &ShaderParameter::name);
    fail(ErrorCode::invalid_argument, "{} uses no uniform named {}; it uses {}", source_name_, name,
         names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
}

void ShaderParameters::set(std::string_view name, const std::vector<double>& value) {
    const gpu::Uniform& uniform = uniform_named(name);
    const auto count = std::size_t(uniform.components());
    if (uniform.is_array ? value.empty() || value.size() % count != 0 : value.size() != count)
        fail(ErrorCode::invalid_argument, "the uniform {} takes {} number{}{}, not {}", name, count,
             count > 1 ? "s" : "", uniform.is_array ? " for each element" : "", value.size());
    ShaderParameter& parameter = *std::ranges::find(all_, name, &ShaderParameter::name);
    for (const double number : value)
        check_number(parameter, number);

    ShaderParameter changed = parameter;
    changed.value.resize(std::max(value.size(), changed.value.size()));
    std::ranges::copy(value, changed.value.begin());
    store_one(programs_, changed);
    parameter = std::move(changed);
    if (const auto listed = std::ranges::find(list_, name, &ShaderParameter::name);
        listed != list_.end())
        listed->value = value;
}

void ShaderParameters::set(const ShaderResource& resource) {
    std::vector<ShaderResource> resources = resources_;
    const auto old = std::ranges::find(resources, resource.name, &ShaderResource::name);
    if (old == resources.end())
        fail(ErrorCode::invalid_argument, "{} was made with no resource named {}", source_name_,
             resource.name);
    *old = resource;
    for (const gpu::Program* const program : programs_)
        attach(*program, resources);
    resources_ = std::move(resources);
}

void ShaderParameters::store(const Snapshot& snapshot) const noexcept try {
    for (const gpu::Program* const program : programs_)
        for (const ShaderResource& resource : snapshot.resources)
            if (program->attached(resource.name))
                program->attach(resource);
    for (const ShaderParameter& parameter : snapshot.values)
        store_one(programs_, parameter);
} catch (const std::exception&) { // The context is out of reach, as its next use will say.
    return;
}

} // namespace isomarch
