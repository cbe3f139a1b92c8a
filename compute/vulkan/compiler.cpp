#include "compute/vulkan/compiler.hpp"

#include "compute/base/fail.hpp"
#include "compute/vulkan/spirv.hpp"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv-tools/optimizer.hpp>

#include <algorithm>

namespace isomarch::vk {
namespace {

using Kind = Resource::Kind;

constexpr const char* loose_block = "IsomarchUniforms";

// Vulkan has one range of bindings where OpenGL has one for each kind. Uniform blocks start at 0.
constexpr std::uint32_t loose_block_binding = 15;
constexpr std::uint32_t first_sampler_binding = 16;
constexpr std::uint32_t first_image_binding = 32;
constexpr std::uint32_t first_storage_binding = 48;

/// One run of glslang over a source.
class Translation {
public:
    Translation(const gpu::ProgramSource& source, glslang::EShClient client) {
        [[maybe_unused]] static const bool is_started = glslang::InitializeProcess();
        const std::string text = source.with_defines();
        const char* const characters = text.c_str();
        shader_.setStrings(&characters, 1);
        shader_.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, client, 100);
        shader_.setAutoMapBindings(true);
        shader_.setAutoMapLocations(true);
        int messages = EShMsgSpvRules | EShMsgSuppressWarnings;
        if (client == glslang::EShClientVulkan) {
            aim_at_vulkan(source.has_user_code);
            messages |= EShMsgVulkanRules;
        } else {
            shader_.setEnvClient(client, glslang::EShTargetOpenGL_450);
            shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
        }

        if (!shader_.parse(GetDefaultResources(), 450, false, EShMessages(messages)))
            refuse(source, shader_.getInfoLog());
        program_.addShader(&shader_);
        if (!program_.link(EShMessages(messages)) || !program_.mapIO())
            refuse(source, program_.getInfoLog());
    }

    std::vector<std::uint32_t> spirv() const {
        std::vector<std::uint32_t> words;
        glslang::GlslangToSpv(*program_.getIntermediate(EShLangCompute), words);
        return words;
    }

    const glslang::TProgram& reflected() {
        program_.buildReflection(EShReflectionStrictArraySuffix | EShReflectionBasicArraySuffix |
                                 EShReflectionSeparateBuffers);
        return program_;
    }

private:
    [[noreturn]] static void refuse(const gpu::ProgramSource& source, std::string_view log) {
        fail(ErrorCode::shader, "{} does not compile:\n{}", source.name, log);
    }

    void aim_at_vulkan(bool has_user_code) {
        shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
        shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
        // These rules gather loose uniforms into one block, and atomic counters into another.
        shader_.setEnvInputVulkanRulesRelaxed();
        shader_.setAtomicCounterBlockName("IsomarchCounters");
        shader_.setGlobalUniformBlockName(loose_block);
        if (has_user_code)
            shader_.setGlobalUniformBinding(loose_block_binding);
        else
            shader_.addBlockStorageOverride(loose_block, glslang::EbsPushConstant);
        shader_.setShiftBinding(glslang::EResTexture, first_sampler_binding);
        shader_.setShiftBinding(glslang::EResImage, first_image_binding);
        shader_.setShiftBinding(glslang::EResSsbo, first_storage_binding);
    }

    glslang::TShader shader_{EShLangCompute};
    glslang::TProgram program_;
};

Resource texture_resource(const glslang::TObjectReflection& uniform) {
    constexpr int first_image_type = 0x904C; // OpenGL's codes, from image1D to uimage2DMSArray.
    constexpr int last_image_type = 0x906C;
    const auto binding = std::uint32_t(uniform.getBinding());
    if (uniform.glDefineType >= first_image_type && uniform.glDefineType <= last_image_type)
        return {Kind::image, uniform.name, binding, binding - first_image_binding};
    return {Kind::samples, uniform.name, binding, binding - first_sampler_binding};
}

/// Within structs, glslang gives wrong offsets, and only one element for an index that varies.
void add_loose_uniform(const glslang::TObjectReflection& uniform, const Spirv& module,
                       std::vector<gpu::Uniform>& uniforms) {
    for (const auto& [name, offset] : module.offsets_in(loose_block, uniform.name)) {
        const gpu::Uniform found(name, uniform.glDefineType, uniform.size, int(offset));
        if (const auto known = std::ranges::find(uniforms, found.name, &gpu::Uniform::name);
            known != uniforms.end())
            known->length = std::max(known->length, found.length);
        else
            uniforms.push_back(found);
    }
}

void reflect(const glslang::TProgram& program, bool has_user_code, Compiled& result) {
    const Spirv module(result.spirv);
    for (int index = 0; index < program.getNumBufferBlocks(); ++index) {
        const glslang::TObjectReflection& block = program.getBufferBlock(index);
        result.resources.push_back(
            {Kind::storage_block, block.name, std::uint32_t(block.getBinding())});
        result.interface.storage_blocks.push_back(block.name);
    }
    for (int index = 0; index < program.getNumUniformBlocks(); ++index) {
        const glslang::TObjectReflection& block = program.getUniformBlock(index);
        const auto binding = std::uint32_t(block.getBinding());
        if (block.name != loose_block)
            result.resources.push_back({Kind::uniform_block, block.name, binding, binding});
        else
            result.uniform_bytes.resize(block.size);
        if (block.name == loose_block && has_user_code)
            result.resources.push_back({Kind::loose_uniforms, block.name, binding});
        else if (has_user_code)
            result.interface.uniform_blocks.push_back(block.name);
    }
    for (int index = 0; index < program.getNumUniformVariables(); ++index) {
        const glslang::TObjectReflection& uniform = program.getUniform(index);
        if (uniform.index < 0) {
            result.resources.push_back(texture_resource(uniform));
            result.interface.uniforms.emplace_back(uniform.name, uniform.glDefineType, uniform.size,
                                                   uniform.offset);
        } else if (program.getUniformBlock(uniform.index).name == loose_block) {
            add_loose_uniform(uniform, module, result.interface.uniforms);
        }
    }
    result.interface.group_size = {program.getLocalSize(0), program.getLocalSize(1),
                                   program.getLocalSize(2)};
}

/// A pasted field may fetch a colour that its distance does not depend on. OpenGL's drivers drop
/// such a texture, and Vulkan would want it bound.
void drop_unused_resources(Compiled& result) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
    optimizer.RegisterLegalizationPasses();
    std::vector<std::uint32_t> lean;
    if (!optimizer.Run(result.spirv.data(), result.spirv.size(), &lean))
        return;
    result.spirv = std::move(lean);
    const Spirv left(result.spirv);
    const auto is_gone = [&](std::string_view name) {
        return !left.has_named(name.substr(0, name.find('[')));
    };
    std::erase_if(result.resources, [&](const Resource& each) { return is_gone(each.name); });
    std::erase_if(result.interface.storage_blocks, is_gone);
    std::erase_if(result.interface.uniform_blocks, is_gone);
    std::erase_if(result.interface.uniforms, [&](const gpu::Uniform& uniform) {
        return uniform.place < 0 && is_gone(uniform.name);
    });
}

} // namespace

Compiled compile_glsl(const gpu::ProgramSource& source) {
    Compiled result;
    {
        Translation translation(source, glslang::EShClientVulkan);
        result.spirv = translation.spirv();
        reflect(translation.reflected(), source.has_user_code, result);
    }
    const Spirv module(result.spirv);
    if (source.has_user_code && !result.uniform_bytes.empty()) {
        // glslang keeps the initial values of uniforms only when it compiles for OpenGL.
        const std::vector<std::uint32_t> for_opengl =
            Translation(source, glslang::EShClientOpenGL).spirv();
        module.initialise_block(loose_block, Spirv(for_opengl), result.uniform_bytes);
    }
    // What is used only under `if (false)` is listed, but given no binding.
    if ((source.has_user_code && module.has_sampler()) ||
        !result.interface.uniform_blocks.empty() ||
        std::ranges::count(result.resources, ~std::uint32_t{0}, &Resource::binding) > 0)
        drop_unused_resources(result);
    return result;
}

} // namespace isomarch::vk
