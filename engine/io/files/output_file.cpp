#include "engine/io/files/output_file.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <vector>

namespace isomarch::io {

namespace fs = std::filesystem;

namespace {

/// Also follows a link to a file that does not exist yet, as writing to it would.
fs::path followed(const fs::path& path) {
    fs::path end =
        fs::weakly_canonical(fs::absolute(path)); // Throws for links that go in a circle.
    constexpr int most_links = 40;
    for (int links = 0; fs::is_symlink(end); ++links) {
        if (links == most_links)
            throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
        end = fs::weakly_canonical(end.parent_path() / fs::read_symlink(end));
    }
    return end;
}

} // namespace

template <typename Action>
void OutputFile::attempt(const Action& action) const {
    try {
        action();
    } catch (const std::system_error& error) {
        refuse(error.code().message());
    }
}

OutputFile::OutputFile(const fs::path& target) : name_(target) {
    attempt([&] {
        target_ = followed(target);
        const fs::file_status existing = fs::status(target_);
        if (fs::exists(existing) && !fs::is_regular_file(existing))
            refuse("it exists and is not a regular file");
        // Renaming would replace even a file that its owner has protected.
        if (fs::exists(existing) && !std::ofstream(target_, std::ios::app))
            refuse(std::generic_category().message(errno));
        draft_ = std::make_unique<platform::DraftFile>(target_.parent_path());
        if (fs::exists(existing))
            draft_->set_permissions(existing.permissions());
    });
}

void OutputFile::append(OutputFile& spool) {
    std::vector<std::byte> block;
    for (std::uint64_t done = 0; done < spool.size(); done += block.size()) {
        block.resize(std::min<std::uint64_t>(spool.size() - done, 1 << 20));
        spool.read(done, block);
        append(block);
    }
}

void OutputFile::write(std::uint64_t offset, std::span<const std::byte> bytes) {
    attempt([&] { draft_->write(offset, bytes); });
    size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
}

void OutputFile::read(std::uint64_t offset, std::span<std::byte> bytes) {
    attempt([&] { draft_->read(offset, bytes); });
}

void OutputFile::commit() {
    attempt([&] { draft_->publish_as(target_); });
}

void OutputFile::refuse(std::string_view cause) const {
    fail(ErrorCode::file_access, "{}: cannot write it: {}", utf8(name_), cause);
}

} // namespace isomarch::io
