#include "tests/engine/io/volume/dicom_files.hpp"

#include <zip.h>

#include <atomic>
#include <map>

namespace {

std::atomic<std::size_t> largest_value_size = 0;

} // namespace

// DCMTK keeps each value in such an array.
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    largest_value_size = std::max<std::size_t>(largest_value_size, size);
    try {
        return operator new[](size);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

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
        zip_file_set_mtime(archive, index, 1'000'000'000, 0); // The fuzzer starts from these bytes.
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

TEST_CASE("no memory is taken for a DICOM value that is longer than its file") {
    const Folder folder;
    const auto overstated = [](std::string bytes) {
        return bytes.replace(bytes.find("\xe0\x7f") + 8, 4, bytes_of(std::uint32_t{1} << 30));
    };
    const std::string plain = read_file(save(slice(0), folder / "a.dcm"));
    largest_value_size = 0;
    check_refused(save_zip(folder / "a.zip", {{"a.dcm", overstated(plain)}}), ErrorCode::bad_data,
                  "truncated");

    // The data set follows the meta group, and gzip is deflate with 10 bytes before and 8 after.
    const auto data_start = [](const std::string& file) { return 144 + std::uint8_t(file[140]); };
    std::string deflated =
        read_file(save(slice(0), folder / "a.dcm", EXS_DeflatedLittleEndianExplicit));
    const std::string packed = gzip(overstated(plain).substr(data_start(plain)));
    deflated.resize(data_start(deflated));
    deflated += packed.substr(10, packed.size() - 18);
    check_refused(folder.write("a.dcm", deflated), ErrorCode::bad_data, "truncated");
    CHECK(largest_value_size > 0);
    CHECK(largest_value_size < 1 << 20);
}

TEST_CASE("long DICOM values are read from an archive and from a deflated file") {
    const Folder folder;
    DcmFileFormat file = slice(0, {{DCM_NumberOfFrames, "200"}, {DCM_SliceThickness, "1"}}, 0, 200);
    const Path path = save(file, folder / "a.dcm", EXS_DeflatedLittleEndianExplicit);
    for (const Path& input : {path, save_zip(folder / "a.zip", {{"a.dcm", read_file(path)}})})
        CHECK(load_volume(input).value({4, 3, 199}) == 200 * ramp_slice - 1);
}

TEST_CASE("a ZIP archive that would unpack to far more than any scan is refused unread") {
    const Folder folder;
    std::string bytes = read_file(save_zip(folder / "a.zip", {{"a.dcm", std::string(1000, '\0')}}));
    constexpr std::size_t stated_size = 24;
    bytes.replace(bytes.find("PK\1\2") + stated_size, 4, bytes_of(std::uint32_t{3} << 30));
    check_refused(folder.write("a.zip", bytes), ErrorCode::too_large, "3072 MiB");
}

} // namespace isomarch::test
