#pragma once

#include "../1.0/check.hpp"

#include <cstddef>
#include <cstdint>

namespace compat {

/// Whether a struct starts with these members, in this order and with no other between them.
template <typename Struct, typename... Members>
bool starts_with(const Struct& whole, const Members&... members) {
    static_assert(requires { Struct{members...}; });
    auto end = reinterpret_cast<std::uintptr_t>(&whole);
    const auto is_next = [&](const void* member, std::size_t size, std::size_t alignment) {
        const std::uintptr_t start = (end + alignment - 1) / alignment * alignment;
        end = start + size;
        return reinterpret_cast<std::uintptr_t>(member) == start;
    };
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some members are pointers.
    return (is_next(static_cast<const void*>(&members), sizeof(Members), alignof(Members)) && ...);
}

} // namespace compat
