#pragma once

#include "compute/base/system/open_file.hpp"

namespace isomarch::platform {

/// A new file that is gone unless it is published. Where the file system allows, it has no name
/// until then, so that not even a killed process leaves it behind; elsewhere it has a hidden one.
/// Failures throw `std::system_error`.
class DraftFile {
public:
    explicit DraftFile(const std::filesystem::path& folder);
    DraftFile(const DraftFile&) = delete;
    DraftFile& operator=(const DraftFile&) = delete;
    ~DraftFile();

    void write(std::uint64_t offset, std::span<const std::byte> bytes) const;
    void read(std::uint64_t offset, std::span<std::byte> bytes) const;
    /// Does nothing where files have no permissions of their own.
    void set_permissions(std::filesystem::perms permissions) const;
    /// Takes the place of `target`, in the same folder, at one stroke. Ends all use of the draft.
    void publish_as(const std::filesystem::path& target);

private:
    void take_name();
    void drop_name();

    std::filesystem::path hidden_name_;
    bool is_named_ = false;
    OpenFile file_;
};

/// For a signal handler that is about to end the process.
void remove_named_drafts() noexcept;

} // namespace isomarch::platform
