#include "compute/base/system/open_file.hpp"

#include "compute/base/formatted.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

namespace isomarch::platform {
namespace {

constexpr mode_t usual_permissions = 0666; // Less the umask.

/// Only through this folder can a file without a name be given one.
constexpr const char* descriptors = "/proc/self/fd";

template <typename Result>
Result checked(Result result) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category());
    return result;
}

} // namespace

OpenFile create_nameless_file([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
    if (access(descriptors, X_OK) == 0)
        return OpenFile{open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, usual_permissions)};
#endif
    return OpenFile::none;
}

void name_file(OpenFile nameless, const std::filesystem::path& name) {
    checked(linkat(AT_FDCWD, formatted("{}/{}", descriptors, int(nameless)).c_str(), AT_FDCWD,
                   name.c_str(), AT_SYMLINK_FOLLOW));
}

OpenFile create_file(const std::filesystem::path& name) {
    return OpenFile{
        checked(open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, usual_permissions))};
}

std::size_t write_some(OpenFile file, std::uint64_t offset, std::span<const std::byte> bytes) {
    return checked(pwrite(int(file), bytes.data(), bytes.size(), off_t(offset)));
}

std::size_t read_some(OpenFile file, std::uint64_t offset, std::span<std::byte> bytes) {
    return checked(pread(int(file), bytes.data(), bytes.size(), off_t(offset)));
}

void set_file_permissions(OpenFile file, std::filesystem::perms permissions) noexcept {
    fchmod(int(file), mode_t(permissions));
}

std::error_code close_file(OpenFile file) noexcept {
    return {close(int(file)) == 0 ? 0 : errno, std::generic_category()};
}

void remove_file(const std::filesystem::path& name) noexcept {
    unlink(name.c_str());
}

} // namespace isomarch::platform
