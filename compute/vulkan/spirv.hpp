#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>

namespace isomarch::vk {

/// An index of the declarations in a valid SPIR-V module, to which it refers.
class Spirv {
public:
    explicit Spirv(std::span<const std::uint32_t> module);

    bool has_sampler() const { return has_sampler_; }
    bool has_named(std::string_view name) const { return ids_.contains(name); }

    /// Writes into the bytes of our uniform block of that name the initial values that `loose`
    /// gives to uniforms which are named as its members.
    void initialise_block(std::string_view name, const Spirv& loose,
                          std::span<std::byte> bytes) const;

    /// The name and offset of what a path such as `lights[0].color` means in a uniform block, for
    /// each index of each array of structs on the way.
    std::map<std::string, std::uint32_t> offsets_in(std::string_view block,
                                                    std::string_view path) const;

private:
    using Id = std::uint32_t;
    /// With the word of its opcode.
    using Instruction = std::span<const std::uint32_t>;

    void take_in(Instruction instruction);
    std::uint32_t decoration(Id id, std::uint32_t member, std::uint32_t kind) const;
    void find_offsets(Id type, std::string_view rest, const std::string& walked,
                      std::uint32_t offset, std::map<std::string, std::uint32_t>& found) const;
    void place(const Spirv& loose, Id constant, Id type, std::span<std::byte> bytes,
               std::uint32_t matrix_stride) const;

    bool has_sampler_ = false;
    std::multimap<std::string_view, Id> ids_;
    std::map<std::pair<Id, std::string_view>, std::uint32_t> members_;
    std::map<std::tuple<Id, std::uint32_t, std::uint32_t>, std::uint32_t> decorations_;
    /// Of types, constants and variables.
    std::map<Id, Instruction> definitions_;
};

} // namespace isomarch::vk
