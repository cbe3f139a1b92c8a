#include "tests/engine/io/volume/dicom_files.hpp"

#include <zip.h>

#include <map>

namespace isomarch::test {
namespace {

using Members = std::map<std::string, std::string>;

Path save_zip(const Path& path, const Members& members, int method = ZIP_CM_DEFLATE,
              const char* password = nullptr) {
    zip_t* const archive = zip_open(path.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : members) {
        const zip_int64_t index = zip_file_add(
            archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        zip_set_file_compression(archive, index, method, 0);
        if (password)
            zip_file_set_encryption(archive, index, ZIP_EM_AES_128, password);
    }
    REQUIRE(zip_close(archive) == 0);
    return path;
}

} // namespace

TEST_CASE("a ZIP archive of DICOM slices is read in place") {
    const Folder folder;
    Members members{{"README.txt", "Open the viewer"},
                    {"__MACOSX/DICOM/._IM0", std::string("\0\5\x16\7", 4)}};
    for (int z = 0; z < 3; ++z)
        members[fmt::format("DICOM/1/IM{}", 2 - z)] = read_file(
            save(slice(z), folder / "slice", z == 0 ? EXS_RLELossless : EXS_LittleEndianImplicit));
    remove(folder / "slice");
    const Path path =
        save_zip(folder / "scan.ZIP", members, GENERATE(ZIP_CM_DEFLATE, ZIP_CM_STORE));
    check_ramp(path, {tilted});
    CHECK(folder.file_count() == 1);
    check_damage(path);

    check_refused(save_zip(path, members, ZIP_CM_DEFLATE, "secret"), ErrorCode::unsupported,
                  "password");
    members["DICOM/1/IM0"].resize(300);
    check_refused(save_zip(path, members), ErrorCode::bad_data, "IM0: ");
    check_refused(save_zip(path, {{"a.txt", "no scan"}}), ErrorCode::bad_data, "no DICOM image");
}

TEST_CASE("a ZIP archive that would unpack to far more than any scan is refused unread") {
    const Folder folder;
    std::string bytes = read_file(save_zip(folder / "a.zip", {{"a.dcm", std::string(1000, '\0')}}));
    constexpr std::size_t stated_size = 24;
    bytes.replace(bytes.find("PK\1\2") + stated_size, 4, bytes_of(std::uint32_t{3} << 30));
    check_refused(folder.write("a.zip", bytes), ErrorCode::too_large, "3072 MiB");
}

} // namespace isomarch::test
