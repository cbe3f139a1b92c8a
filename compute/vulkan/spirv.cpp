#include "compute/vulkan/spirv.hpp"

#include <algorithm>

namespace isomarch::vk {
namespace {

// The numbers are those of the SPIR-V specification.
enum class Op : std::uint32_t {
    name = 5,
    member_name = 6,
    type_bool = 20,
    type_vector = 23,
    type_sampled_image = 27,
    type_array = 28,
    type_struct = 30,
    constant_true = 41,
    constant = 43,
    constant_composite = 44,
    constant_null = 46,
    variable = 59,
    decorate = 71,
    member_decorate = 72,
};

constexpr std::uint32_t array_stride_decoration = 6;
constexpr std::uint32_t matrix_stride_decoration = 7;
constexpr std::uint32_t offset_decoration = 35;
constexpr std::uint32_t uniform_constant_storage = 0;
constexpr std::size_t header_words = 5;
constexpr std::uint32_t no_member = ~0U;

Op op_of(std::span<const std::uint32_t> instruction) {
    return Op(instruction[0] & 0xffff);
}

std::string_view text_at(const std::uint32_t& word) {
    return reinterpret_cast<const char*>(&word);
}

} // namespace

Spirv::Spirv(std::span<const std::uint32_t> module) {
    for (auto rest = module.subspan(header_words); !rest.empty();
         rest = rest.subspan(rest[0] >> 16))
        take_in(rest.first(rest[0] >> 16));
}

void Spirv::take_in(Instruction instruction) {
    const Op op = op_of(instruction);
    has_sampler_ = has_sampler_ || op == Op::type_sampled_image;
    if (op == Op::name)
        ids_.emplace(text_at(instruction[2]), instruction[1]);
    else if (op == Op::member_name)
        members_[{instruction[1], text_at(instruction[3])}] = instruction[2];
    else if (op == Op::decorate && instruction.size() > 3)
        decorations_[{instruction[1], no_member, instruction[2]}] = instruction[3];
    else if (op == Op::member_decorate && instruction.size() > 4)
        decorations_[{instruction[1], instruction[2], instruction[3]}] = instruction[4];
    else if (op >= Op::type_bool && op <= Op::type_struct)
        definitions_[instruction[1]] = instruction;
    else if ((op >= Op::constant_true && op <= Op::constant_null) || op == Op::variable)
        definitions_[instruction[2]] = instruction;
}

std::uint32_t Spirv::decoration(Id id, std::uint32_t member, std::uint32_t kind) const {
    const auto found = decorations_.find({id, member, kind});
    return found == decorations_.end() ? 0 : found->second;
}

void Spirv::initialise_block(std::string_view name, const Spirv& loose,
                             std::span<std::byte> bytes) const {
    const Id block = ids_.find(name)->second;
    for (const auto& [uniform, id] : loose.ids_) {
        const auto variable = loose.definitions_.find(id);
        const auto member = members_.find({block, uniform});
        if (variable == loose.definitions_.end() || member == members_.end())
            continue;
        // Its words are the opcode, type, id, storage class and initialiser.
        const Instruction words = variable->second;
        if (op_of(words) == Op::variable && words.size() > 4 &&
            words[3] == uniform_constant_storage)
            place(loose, words[4], definitions_.at(block)[2 + member->second],
                  bytes.subspan(decoration(block, member->second, offset_decoration)),
                  decoration(block, member->second, matrix_stride_decoration));
    }
}

std::map<std::string, std::uint32_t> Spirv::offsets_in(std::string_view block,
                                                       std::string_view path) const {
    std::map<std::string, std::uint32_t> found;
    if (const auto type = ids_.find(block); type != ids_.end())
        find_offsets(type->second, path, "", 0, found);
    return found;
}

void Spirv::find_offsets(Id type, std::string_view rest, const std::string& walked,
                         std::uint32_t offset, std::map<std::string, std::uint32_t>& found) const {
    const Instruction shape = definitions_.at(type);
    if (rest.empty() || rest == "[0]") {
        found.emplace(walked + std::string(rest), offset);
    } else if (op_of(shape) == Op::type_array) {
        const std::uint32_t stride = decoration(type, no_member, array_stride_decoration);
        rest.remove_prefix(rest.starts_with('[') ? rest.find(']') + 1 : 0);
        for (std::uint32_t index = 0; index < definitions_.at(shape[3])[3]; ++index)
            find_offsets(shape[2], rest, walked + "[" + std::to_string(index) + "]",
                         offset + index * stride, found);
    } else {
        const std::string_view step = rest.substr(0, rest.find_first_of(".[", 1));
        if (const auto member = members_.find({type, step.substr(step.starts_with('.') ? 1 : 0)});
            member != members_.end())
            find_offsets(shape[2 + member->second], rest.substr(step.size()),
                         walked + std::string(step),
                         offset + decoration(type, member->second, offset_decoration), found);
    }
}

void Spirv::place(const Spirv& loose, Id constant, Id type, std::span<std::byte> bytes,
                  std::uint32_t matrix_stride) const {
    const Instruction value = loose.definitions_.at(constant);
    const Instruction parts = value.subspan(3);
    if (op_of(value) == Op::constant_true)
        bytes[0] = std::byte{1};
    if (op_of(value) == Op::constant)
        std::ranges::copy(std::as_bytes(parts), bytes.begin());
    if (op_of(value) != Op::constant_composite)
        return;

    const Instruction shape = definitions_.at(type);
    std::size_t stride = matrix_stride;
    if (op_of(shape) == Op::type_array)
        stride = decoration(type, no_member, array_stride_decoration);
    else if (op_of(shape) == Op::type_vector)
        stride = definitions_.at(shape[2])[2] / 8; // The bits of a component.
    for (std::uint32_t part = 0; part < parts.size(); ++part)
        if (op_of(shape) == Op::type_struct)
            place(loose, parts[part], shape[2 + part],
                  bytes.subspan(decoration(type, part, offset_decoration)),
                  decoration(type, part, matrix_stride_decoration));
        else
            place(loose, parts[part], shape[2], bytes.subspan(part * stride), matrix_stride);
}

} // namespace isomarch::vk
