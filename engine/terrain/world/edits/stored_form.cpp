#include "engine/terrain/world/edits/stored_form.hpp"

#include "compute/base/formatted.hpp"
#include "engine/field/glsl/tokens.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>

namespace isomarch::terrain {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint form_version = 1;

bool is_unedited(uint word) {
    return word == piece_unedited_word;
}

/// Fowler, Noll and Vo's FNV-1a.
std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text)
        hash = (hash ^ std::uint8_t(letter)) * 0x100000001b3;
    return hash;
}

} // namespace

Bytes encode(std::span<const uint> differences) {
    if (differences.empty())
        return {};
    std::vector<uint> words{form_version};
    for (auto first = std::ranges::find_if_not(differences, is_unedited);
         first != differences.end();) {
        const auto end = std::find_if(first, differences.end(), is_unedited);
        words.push_back(uint(first - differences.begin()) | uint(end - first) << 16);
        words.insert(words.end(), first, end);
        first = std::find_if_not(end, differences.end(), is_unedited);
    }
    const auto bytes = std::as_bytes(std::span(words));
    return {bytes.begin(), bytes.end()};
}

std::optional<std::vector<uint>> decode(std::span<const std::byte> bytes) {
    std::vector<uint> differences(samples_per_chunk, piece_unedited_word);
    if (bytes.empty())
        return differences;
    std::vector<uint> words(bytes.size() / sizeof(uint));
    if (bytes.size() % sizeof(uint) != 0)
        return std::nullopt;
    std::memcpy(words.data(), bytes.data(), bytes.size());
    if (words.front() != form_version)
        return std::nullopt;
    for (std::span rest = std::span(words).subspan(1); !rest.empty();) {
        const std::size_t first = rest.front() & 0xffff;
        const std::size_t count = rest.front() >> 16;
        if (count >= rest.size() || first + count > samples_per_chunk)
            return std::nullopt;
        const std::span run = rest.subspan(1, count);
        if (!std::ranges::all_of(
                run, [](uint word) { return std::isfinite(std::bit_cast<float>(word)); }))
            return std::nullopt;
        std::ranges::copy(run, differences.begin() + std::ptrdiff_t(first));
        rest = rest.subspan(1 + count);
    }
    return differences;
}

WorldIdentity identity_of(const WorldOptions& options) {
    std::string text = glsl::without_comments(options.fill);
    std::erase_if(text, [](char letter) { return std::uint8_t(letter) <= ' '; });
    std::map<std::string, std::vector<double>> parameters;
    for (const ShaderParameter& parameter : options.parameters)
        parameters[parameter.name] = parameter.value;
    for (const auto& [name, value] : parameters) {
        text += " " + name;
        for (const double number : value)
            text += formatted(" {:x}", std::bit_cast<std::uint64_t>(number));
    }
    return {formatted("{:016x}/{}", hash_of(text), options.levels), options.label};
}

} // namespace isomarch::terrain
