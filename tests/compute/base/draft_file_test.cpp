#include "compute/base/system/draft_file.hpp"
#include "tests/support/catch.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <sys/wait.h>

namespace {

bool hides_descriptors = false;

} // namespace

/// Without the folder of descriptors, drafts take names, as on a file system without O_TMPFILE.
extern "C" int access(const char* name, int type) noexcept {
    return hides_descriptors ? -1 : faccessat(AT_FDCWD, name, type, 0);
}

namespace isomarch::test {

TEST_CASE("a draft with or without a name leaves only what is published") {
    namespace fs = std::filesystem;
    const fs::path folder = fs::temp_directory_path() / ("drafts " + std::to_string(getpid()));
    fs::create_directory(folder);
    const auto file_count = [&] { return std::distance(fs::directory_iterator(folder), {}); };
    hides_descriptors = GENERATE(false, true);
    {
        platform::DraftFile kept(folder);
        const platform::DraftFile dropped(folder);
        if (hides_descriptors)
            CHECK(file_count() == 2);
        kept.write(3, std::as_bytes(std::span("ab", 2)));
        kept.publish_as(folder / "kept");
    }
    CHECK(fs::file_size(folder / "kept") == 5);
    CHECK(file_count() == 1);

    if (fork() == 0) {
        const platform::DraftFile interrupted(folder);
        platform::remove_named_drafts();
        _exit(0);
    }
    wait(nullptr);
    CHECK(file_count() == 1);
    hides_descriptors = false;
    fs::remove_all(folder);
}

} // namespace isomarch::test
