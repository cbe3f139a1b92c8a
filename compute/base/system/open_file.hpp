#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

// What a DraftFile needs of the operating system. Failures throw `std::system_error`.

namespace isomarch::platform {

enum class OpenFile : std::intptr_t { none = -1 };

/// None unless the file system can keep a file without a name.
OpenFile create_nameless_file(const std::filesystem::path& folder);
void name_file(OpenFile nameless, const std::filesystem::path& name);
/// Fails if there is one already.
OpenFile create_file(const std::filesystem::path& name);

/// These may do only a part, and return how much.
std::size_t write_some(OpenFile file, std::uint64_t offset, std::span<const std::byte> bytes);
std::size_t read_some(OpenFile file, std::uint64_t offset, std::span<std::byte> bytes);

void set_file_permissions(OpenFile file, std::filesystem::perms permissions) noexcept;
std::error_code close_file(OpenFile file) noexcept;
/// The file may still be open, and a signal handler may call this.
void remove_file(const std::filesystem::path& name) noexcept;

} // namespace isomarch::platform
