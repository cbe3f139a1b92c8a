#include "compute/base/draft_file.hpp"

#include "compute/base/formatted.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <random>
#include <system_error>
#include <thread>
#include <utility>

namespace isomarch::platform {
namespace {

constexpr mode_t usual_permissions = 0666; // Less the umask.

/// A signal handler can take no lock, so these are slots. A job has at most a few drafts.
std::array<std::atomic<const char*>, 16> named_drafts{};
std::atomic<bool> is_ending = false;

void replace_first(const char* old_name, const char* new_name) {
    for (std::atomic<const char*>& slot : named_drafts)
        if (const char* expected = old_name; slot.compare_exchange_strong(expected, new_name))
            return;
}

template <typename Result>
Result checked(Result result) {
    if (result < 0)
        throw std::system_error(errno, std::generic_category());
    return result;
}

/// Repeats `pread` or `pwrite`, either of which may do only a part.
template <typename Transfer, typename Byte>
void transfer_all(Transfer transfer, int descriptor, std::span<Byte> bytes, std::uint64_t offset) {
    while (!bytes.empty()) {
        const auto done = checked(transfer(descriptor, bytes.data(), bytes.size(), off_t(offset)));
        if (done == 0)
            throw std::system_error(std::make_error_code(std::errc::io_error));
        bytes = bytes.subspan(done);
        offset += done;
    }
}

std::string random_hidden_name() {
    std::random_device random;
    return formatted(".isomarch-{:08x}{:08x}.tmp", random(), random());
}

/// Only through this folder can a file without a name be given one.
constexpr const char* descriptors = "/proc/self/fd";

int open_nameless([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
    if (access(descriptors, X_OK) == 0)
        return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, usual_permissions);
#endif
    return -1;
}

} // namespace

DraftFile::DraftFile(const std::filesystem::path& folder)
    : hidden_name_(folder / random_hidden_name()), descriptor_(open_nameless(folder)) {
    if (descriptor_ >= 0)
        return;
    take_name();
    descriptor_ =
        open(hidden_name_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, usual_permissions);
    if (descriptor_ < 0)
        drop_name();
    checked(descriptor_);
}

DraftFile::~DraftFile() {
    if (descriptor_ >= 0)
        close(descriptor_);
    if (is_named_) {
        unlink(hidden_name_.c_str());
        drop_name();
    }
}

void DraftFile::take_name() {
    replace_first(nullptr, hidden_name_.c_str());
    is_named_ = true;
}

void DraftFile::drop_name() {
    replace_first(hidden_name_.c_str(), nullptr);
    is_named_ = false;
    while (is_ending) // A handler on another thread may be reading the name.
        std::this_thread::yield();
}

void DraftFile::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    transfer_all(pwrite, descriptor_, bytes, offset);
}

void DraftFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    transfer_all(pread, descriptor_, bytes, offset);
}

void DraftFile::set_permissions(std::filesystem::perms permissions) const {
    fchmod(descriptor_, mode_t(permissions));
}

void DraftFile::publish_as(const std::filesystem::path& target) {
    if (!is_named_) { // A link cannot replace a file, but renaming one can.
        take_name();
        checked(linkat(AT_FDCWD, formatted("{}/{}", descriptors, descriptor_).c_str(), AT_FDCWD,
                       hidden_name_.c_str(), AT_SYMLINK_FOLLOW));
    }
    checked(close(std::exchange(descriptor_, -1))); // A network's write can fail this late.
    checked(std::rename(hidden_name_.c_str(), target.c_str()));
    drop_name();
}

void remove_named_drafts() noexcept {
    is_ending = true;
    for (const std::atomic<const char*>& slot : named_drafts)
        if (const char* const name = slot)
            unlink(name);
}

} // namespace isomarch::platform
