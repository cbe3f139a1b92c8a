#include "engine/io/files/output_file.hpp"

#include "compute/base/fail.hpp"

#include <algorithm>
#include <cerrno>
#include <random>
#include <vector>

namespace isomarch::io {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& target) : name_(target) {
    std::error_code error;
    target_ = fs::weakly_canonical(fs::absolute(target), error);
    if (error)
        refuse(error.message());
    const fs::file_status existing = fs::status(target_, error);
    if (fs::exists(existing)) {
        if (!fs::is_regular_file(existing))
            refuse("it exists and is not a regular file");
        // Renaming would replace even a file that its owner has protected.
        check(std::ofstream(target_, std::ios::app));
    }

    std::random_device random;
    temporary_ =
        target_.parent_path() / fmt::format(".isomarch-{:08x}{:08x}.tmp", random(), random());
    stream_.open(temporary_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc);
    check(stream_);
    if (fs::exists(existing))
        fs::permissions(temporary_, existing.permissions(), error);
}

OutputFile::~OutputFile() {
    stream_.close();
    std::error_code ignored;
    fs::remove(temporary_, ignored);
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
    stream_.seekp(std::streamoff(offset));
    check(stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)));
    size_ = std::max<std::uint64_t>(size_, offset + bytes.size());
}

void OutputFile::read(std::uint64_t offset, std::span<std::byte> bytes) {
    stream_.seekg(std::streamoff(offset));
    check(stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)));
}

void OutputFile::commit() {
    stream_.close();
    check(stream_);
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error)
        refuse(error.message());
}

void OutputFile::refuse(std::string_view cause) const {
    fail(ErrorCode::file_access, "{}: cannot write it: {}", name_.string(), cause);
}

void OutputFile::check(const std::ios& stream) const {
    if (!stream)
        refuse(std::generic_category().message(errno));
}

} // namespace isomarch::io
