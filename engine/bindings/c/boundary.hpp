#pragma once

#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"

#include <isomarch/c/base.h>
#include <isomarch/progress.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

// The rules of c/base.h.

namespace isomarch::c {

/// Keeps the message of the exception that is being handled, and returns its status.
isomarch_status note_failure() noexcept;

template <typename Call>
isomarch_status guarded(const Call& call) noexcept try {
    call();
    return ISOMARCH_OK;
} catch (...) {
    return note_failure();
}

template <typename T>
T& required(T* pointer, std::string_view name) {
    if (pointer == nullptr)
        fail(ErrorCode::invalid_argument, "`{}` is null", name);
    return *pointer;
}

/// Guards a call that gives a new handle, of what `make` returns.
template <typename Handle, typename Make>
isomarch_status create(Handle** result, const Make& make) {
    return guarded([&] {
        Handle*& place = required(result, "result");
        place = new Handle{make()};
    });
}

template <typename T>
std::span<const T> items(const T* first, std::size_t count, std::string_view name) {
    return {count == 0 ? nullptr : &required(first, name), count};
}

/// The `struct_size` that a struct starts with. Throws unless it can be one.
std::size_t stated_size(const void* given, std::string_view name);

/// Copies a struct of any version over a zeroed one of ours. Throws if it sets what we do not know.
void read_versioned(const void* given, std::span<std::byte> ours, std::string_view name);

template <typename Struct>
Struct read_struct(const Struct* given, std::string_view name) {
    Struct ours{};
    if (given != nullptr)
        read_versioned(given, std::as_writable_bytes(std::span(&ours, 1)), name);
    if constexpr (requires { ours.reserved; })
        if (ours.reserved != 0)
            fail(ErrorCode::unsupported, "`{}` sets a member that is reserved", name);
    return ours;
}

/// They lie as far apart as the caller's version is large.
template <typename Struct>
std::vector<Struct> read_structs(const Struct* first, std::size_t count, std::string_view name) {
    std::vector<Struct> ours;
    const auto* bytes = reinterpret_cast<const std::byte*>(items(first, count, name).data());
    for (; ours.size() < count; bytes += first->struct_size)
        ours.push_back(read_struct(reinterpret_cast<const Struct*>(bytes), name));
    return ours;
}

/// Fills as much as the caller's version has, and zeroes what ours lacks.
template <typename Struct>
void write_struct(Struct* result, Struct ours, std::string_view name) {
    ours.struct_size = stated_size(&required(result, name), name);
    std::memset(result, 0, ours.struct_size);
    std::memcpy(result, &ours, std::min(sizeof ours, ours.struct_size));
}

/// They lie as far apart as the first one says.
template <typename Struct>
void write_structs(Struct* first, const std::vector<Struct>& ours, std::string_view name) {
    for (std::size_t index = 0; index < ours.size(); ++index) {
        const std::size_t size = stated_size(&required(first, name), name);
        auto* const result =
            reinterpret_cast<Struct*>(reinterpret_cast<std::byte*>(first) + index * size);
        result->struct_size = size;
        write_struct(result, ours[index], name);
    }
}

/// One of the values that C numbers from `first`, in the order in which they are given.
template <typename Values>
auto choice(std::int64_t number, const Values& values, std::string_view name, int first = 0) {
    if (number < first || number - first >= std::ssize(values))
        fail(ErrorCode::invalid_argument, "`{}` cannot be {}", name, number);
    return values[number - first];
}

template <typename T>
T or_default(const T& given, const std::type_identity_t<T>& usual) {
    return given == T{} ? usual : given;
}

template <typename T>
std::optional<T> if_given(const T* value) {
    return value ? std::optional(*value) : std::nullopt;
}

inline std::string text_of(const char* text) {
    return text ? text : "";
}

inline std::filesystem::path path_from(const char* text, std::string_view name = "path") {
    return path_from_utf8(&required(text, name));
}

template <typename T>
std::array<T, 3> triple(const T* three, std::string_view name = "array") {
    return {required(three, name), three[1], three[2]};
}

/// It passes on each new stage and otherwise some reports a second, since a call into another
/// language can be dear.
Progress from_c(const isomarch_progress& progress);

} // namespace isomarch::c
