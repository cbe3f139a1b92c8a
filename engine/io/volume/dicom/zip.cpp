#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/folder.hpp"
#include "engine/io/volume/dicom/file.hpp"

#include <zip.h>

namespace isomarch::io {
namespace {

using Archive = std::shared_ptr<zip_t>;

[[noreturn]] void refuse_zip(zip_error_t* error) {
    const int code = zip_error_code_zip(error);
    if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP || code == ZIP_ER_COMPNOTSUPP)
        fail(ErrorCode::unsupported,
             "it has a password or a rare compression ({}); unpack it first",
             zip_error_strerror(error));
    fail(ErrorCode::bad_data, "the archive is truncated or corrupt: {}", zip_error_strerror(error));
}

Archive open_archive(const Path& path) {
    int code = 0;
    if (zip_t* const archive = zip_open(utf8(path).c_str(), ZIP_RDONLY, &code))
        return {archive, zip_discard};
    zip_error_t error;
    zip_error_init_with_code(&error, code);
    const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> owner(&error, zip_error_fini);
    refuse_zip(&error);
}

/// Up to `max_size` bytes of a member. Reaching its end verifies its checksum.
std::string unpack_member(const Archive& archive, zip_uint64_t index, std::uint64_t max_size) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> member(
        zip_fopen_index(archive.get(), index, 0), zip_fclose);
    if (!member)
        refuse_zip(zip_get_error(archive.get()));
    constexpr std::uint64_t step = 1 << 20;
    std::string bytes;
    for (zip_int64_t count = 1; count > 0 && bytes.size() < max_size;) {
        const std::size_t start = bytes.size();
        bytes.resize(std::min(start + step, max_size));
        count = zip_fread(member.get(), &bytes[start], bytes.size() - start);
        if (count < 0)
            refuse_zip(zip_file_get_error(member.get()));
        bytes.resize(start + count);
    }
    return bytes;
}

/// Folders, and the copies of file attributes that macOS adds.
bool is_passed_over(const Path& name) {
    return !name.has_filename() || utf8(name.filename()).starts_with('.');
}

/// Scans compress by a few times, so more than this is a trap.
void check_expansion(const std::vector<DicomFile>& files, std::uint64_t archive_size) {
    constexpr double max_ratio = 200;
    constexpr double harmless_size = 256 << 20;
    double unpacked = 0;
    for (const DicomFile& file : files) {
        unpacked += double(file.size);
        if (file.size >> 32 != 0)
            fail(ErrorCode::too_large, "{} would unpack to more than DICOM's 4 GiB",
                 printable_name(utf8(file.path.filename())));
    }
    if (unpacked > harmless_size && unpacked > max_ratio * double(archive_size))
        fail(ErrorCode::too_large, "it would unpack to {:.0f} MiB, more than {} times its size",
             unpacked / 0x1p20, max_ratio);
}

} // namespace

std::vector<DicomFile> list_zipped_dicom(const Path& archive) {
    const Archive zip = open_archive(archive);
    std::vector<DicomFile> files;
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
        zip_stat_t member;
        if (zip_stat_index(zip.get(), index, 0, &member) != 0)
            refuse_zip(zip_get_error(zip.get()));
        const Path name = path_from_utf8(as_utf8(printable_name(member.name))).relative_path();
        if (!is_passed_over(name) &&
            begins_like_dicom(name, unpack_member(zip, index, dicom_head_size)))
            files.push_back(
                {archive / name, member.size, std::bind_front(unpack_member, zip, index)});
    }
    check_expansion(files, InputFile(archive).size());
    std::ranges::sort(files, {}, &DicomFile::path);
    return files;
}

} // namespace isomarch::io
