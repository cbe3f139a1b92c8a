#include "engine/io/files/zip_writer.hpp"

#include "compute/base/fail.hpp"

#include <zip.h>

#include <algorithm>
#include <deque>
#include <exception>

namespace isomarch::io {
namespace {

/// Lets libzip read and write a draft, which has no name to open it by.
struct ZipStream {
    OutputFile& file;
    /// An exception cannot pass through libzip.
    std::exception_ptr& failure;
    std::uint64_t position = 0;

    zip_int64_t serve(void* data, zip_uint64_t size, zip_source_cmd_t command) {
        const std::span bytes(static_cast<std::byte*>(data), size);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
        case ZIP_SOURCE_STAT: {
            auto& status = *static_cast<zip_stat_t*>(data);
            status.size = file.size();
            status.valid |= ZIP_STAT_SIZE;
            return sizeof status;
        }
        case ZIP_SOURCE_READ:
            size = std::min(size, file.size() - position);
            file.read(position, bytes.first(size));
            position += size;
            return zip_int64_t(size);
        case ZIP_SOURCE_WRITE:
            file.write(position, bytes);
            position += size;
            return zip_int64_t(size);
        case ZIP_SOURCE_SEEK:
        case ZIP_SOURCE_SEEK_WRITE:
            position = zip_source_seek_compute_offset(position, file.size(), data, size, nullptr);
            return 0;
        case ZIP_SOURCE_TELL:
        case ZIP_SOURCE_TELL_WRITE: return zip_int64_t(position);
        case ZIP_SOURCE_OPEN:
        case ZIP_SOURCE_BEGIN_WRITE: position = 0; return 0;
        case ZIP_SOURCE_ERROR: std::ranges::fill(bytes, std::byte{0}); return zip_int64_t(size);
        default: return 0;
        }
    }

    zip_source_t* source() {
        const auto call = [](void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
            auto& stream = *static_cast<ZipStream*>(self);
            try {
                return stream.serve(data, size, command);
            } catch (...) {
                stream.failure = std::current_exception();
                return zip_int64_t{-1};
            }
        };
        return zip_source_function_create(call, this, nullptr);
    }
};

} // namespace

void write_zip(OutputFile& archive, const std::vector<ZipMember>& members) {
    constexpr int fast_level = 2;
    std::exception_ptr failure;
    std::deque<ZipStream> streams{{archive, failure}};
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
        zip_open_from_source(streams.front().source(), ZIP_CREATE | ZIP_TRUNCATE, nullptr),
        zip_discard);
    if (!zip)
        throw std::bad_alloc();
    for (const auto& [name, contents] : members) {
        streams.push_back({*contents, failure});
        const zip_int64_t index = zip_file_add(zip.get(), name, streams.back().source(), 0);
        if (index < 0)
            throw std::bad_alloc();
        zip_set_file_compression(zip.get(), index, ZIP_CM_DEFLATE, fast_level);
    }
    if (zip_close(zip.get()) == 0)
        std::ignore = zip.release(); // Closing has freed it.
    else if (failure)
        std::rethrow_exception(failure);
    else
        fail(ErrorCode::file_access, "cannot pack it: {}", zip_strerror(zip.get()));
}

} // namespace isomarch::io
