#include "compute/base/system/open_file.hpp"

#include <windows.h>

#include <algorithm>
#include <bit>
#include <system_error>

namespace isomarch::platform {
namespace {

std::error_code last_error() {
    return {int(GetLastError()), std::system_category()};
}

template <typename Transfer, typename Byte>
std::size_t transfer_some(Transfer transfer, OpenFile file, std::uint64_t offset,
                          std::span<Byte> bytes) {
    constexpr std::size_t most_at_once = 16 << 20; // Network drives refuse much more.
    OVERLAPPED place{};
    place.Offset = DWORD(offset);
    place.OffsetHigh = DWORD(offset >> 32);
    DWORD done = 0;
    if (transfer(std::bit_cast<HANDLE>(file), bytes.data(),
                 DWORD(std::min(bytes.size(), most_at_once)), &done, &place) == FALSE)
        throw std::system_error(last_error());
    return done;
}

} // namespace

OpenFile create_nameless_file(const std::filesystem::path& /*folder*/) {
    return OpenFile::none;
}

void name_file(OpenFile /*nameless*/, const std::filesystem::path& /*name*/) {
    throw std::system_error(std::make_error_code(std::errc::not_supported));
}

OpenFile create_file(const std::filesystem::path& name) {
    HANDLE file = CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_DELETE,
                              nullptr, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (std::bit_cast<OpenFile>(file) == OpenFile::none)
        throw std::system_error(last_error());
    return std::bit_cast<OpenFile>(file);
}

std::size_t write_some(OpenFile file, std::uint64_t offset, std::span<const std::byte> bytes) {
    return transfer_some(WriteFile, file, offset, bytes);
}

std::size_t read_some(OpenFile file, std::uint64_t offset, std::span<std::byte> bytes) {
    return transfer_some(ReadFile, file, offset, bytes);
}

/// A new file has those of its folder.
void set_file_permissions(OpenFile /*file*/, std::filesystem::perms /*permissions*/) noexcept {}

std::error_code close_file(OpenFile file) noexcept {
    return CloseHandle(std::bit_cast<HANDLE>(file)) == FALSE ? last_error() : std::error_code();
}

void remove_file(const std::filesystem::path& name) noexcept {
    DeleteFileW(name.c_str());
}

} // namespace isomarch::platform
