#pragma once

#include "compute/base/system/draft_file.hpp"

#include <memory>
#include <string_view>

namespace isomarch::io {

/// A draft in the folder of `target`, which takes the target's place on `commit()` and is otherwise
/// gone. Never committed, it serves as a spool. Every failure throws, naming the target.
class OutputFile {
public:
    /// Throws if the target could not be written.
    explicit OutputFile(const std::filesystem::path& target);

    std::uint64_t size() const { return size_; }
    void append(std::span<const std::byte> bytes) { write(size_, bytes); }
    void append(std::string_view text) { append(std::as_bytes(std::span(text))); }
    void append(OutputFile& spool);
    void write(std::uint64_t offset, std::span<const std::byte> bytes);
    void read(std::uint64_t offset, std::span<std::byte> bytes);
    /// Lets a spool start again.
    void rewind() { size_ = 0; }
    void commit();

private:
    [[noreturn]] void refuse(std::string_view cause) const;
    template <typename Action>
    void attempt(const Action& action) const;

    std::filesystem::path name_;
    /// Where `name_` leads once links are followed.
    std::filesystem::path target_;
    std::unique_ptr<platform::DraftFile> draft_;
    std::uint64_t size_ = 0;
};

} // namespace isomarch::io
