#pragma once

#include "compute/base/fail.hpp"
#include "compute/base/no_thread.hpp"
#include "compute/base/system/utf8.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <new>
#include <span>
#include <string>
#include <vector>

namespace isomarch::io {

using Path = std::filesystem::path;
using Bytes = std::vector<std::byte>;

/// A regular file, read at any offset.
class InputFile {
public:
    explicit InputFile(const Path& path);

    std::uint64_t size() const { return size_; }
    /// Throws unless the file holds `count` bytes from `offset` on.
    void require(std::uint64_t offset, std::uint64_t count) const;
    /// Fills all of `bytes`, or throws.
    void read(std::uint64_t offset, std::span<std::byte> bytes);
    /// Up to `max_size` bytes from `offset` on.
    std::string text(std::uint64_t offset, std::uint64_t max_size);
    /// Where the file's text begins: after a UTF-8 byte order mark, if it has one.
    std::uint64_t text_start();
    /// The header line at `offset`, trimmed; moves `offset` past it. Throws once the lines add up
    /// to more than any header has.
    std::string line(std::uint64_t& offset);

private:
    Path path_;
    std::ifstream stream_;
    std::uint64_t size_ = 0;
    std::uint64_t header_lines_ = 0;
    std::uint64_t header_bytes_ = 0;
};

/// A whole UTF-8 file, less a byte order mark. Throws if it is larger than `max_mib`.
std::string read_text_file(const Path& path, std::uint64_t max_mib = 4);

/// Whether a message begins by naming `path`, or a file in that folder.
bool begins_with_path(std::string_view message, const Path& path);

/// Runs `action`, and sees to it that a failure is an Error that names `path`.
template <typename Action>
auto naming_file(const Path& path, Action&& action) {
    try {
        return action();
    } catch (const Error& error) {
        if (begins_with_path(error.what(), path))
            throw;
        fail(error.code(), "{}: {}", utf8(path), error.what());
    } catch (const std::system_error& error) {
        if (is_lack_of_thread(error))
            fail(ErrorCode::too_large, "{}: {}", utf8(path), no_thread);
        fail(ErrorCode::file_access, "{}: {}", utf8(path), error.code().message());
    } catch (const std::bad_alloc&) {
        fail(ErrorCode::too_large, "{}: {}", utf8(path), out_of_memory);
    }
}

} // namespace isomarch::io
