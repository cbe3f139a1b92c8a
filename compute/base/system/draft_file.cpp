#include "compute/base/system/draft_file.hpp"

#include "compute/base/formatted.hpp"

#include <array>
#include <atomic>
#include <random>
#include <system_error>
#include <thread>
#include <tuple>
#include <utility>

namespace isomarch::platform {
namespace {

/// A signal handler can take no lock, so these are slots. A job has at most a few drafts.
std::array<std::atomic<const std::filesystem::path*>, 16> named_drafts{};
std::atomic<bool> is_ending = false;

void replace_first(const std::filesystem::path* old_name, const std::filesystem::path* new_name) {
    for (auto& slot : named_drafts)
        if (const auto* expected = old_name; slot.compare_exchange_strong(expected, new_name))
            return;
}

template <typename Transfer, typename Byte>
void transfer_all(Transfer transfer, OpenFile file, std::uint64_t offset, std::span<Byte> bytes) {
    while (!bytes.empty()) {
        const std::size_t done = transfer(file, offset, bytes);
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

} // namespace

DraftFile::DraftFile(const std::filesystem::path& folder)
    : hidden_name_(folder / random_hidden_name()), file_(create_nameless_file(folder)) {
    if (file_ != OpenFile::none)
        return;
    take_name();
    try {
        file_ = create_file(hidden_name_);
    } catch (...) {
        drop_name();
        throw;
    }
}

DraftFile::~DraftFile() {
    if (file_ != OpenFile::none)
        std::ignore = close_file(file_);
    if (is_named_) {
        remove_file(hidden_name_);
        drop_name();
    }
}

void DraftFile::take_name() {
    replace_first(nullptr, &hidden_name_);
    is_named_ = true;
}

void DraftFile::drop_name() {
    replace_first(&hidden_name_, nullptr);
    is_named_ = false;
    while (is_ending) // A handler on another thread may be reading the name.
        std::this_thread::yield();
}

void DraftFile::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
    transfer_all(write_some, file_, offset, bytes);
}

void DraftFile::read(std::uint64_t offset, std::span<std::byte> bytes) const {
    transfer_all(read_some, file_, offset, bytes);
}

void DraftFile::set_permissions(std::filesystem::perms permissions) const {
    set_file_permissions(file_, permissions);
}

void DraftFile::publish_as(const std::filesystem::path& target) {
    if (!is_named_) { // A link cannot replace a file, but renaming one can.
        take_name();
        name_file(file_, hidden_name_);
    }
    if (const std::error_code error = close_file(std::exchange(file_, OpenFile::none)))
        throw std::system_error(error); // A network's write can fail this late.
    std::filesystem::rename(hidden_name_, target);
    drop_name();
}

void remove_named_drafts() noexcept {
    is_ending = true;
    for (const auto& slot : named_drafts)
        if (const std::filesystem::path* const name = slot)
            remove_file(*name);
}

} // namespace isomarch::platform
