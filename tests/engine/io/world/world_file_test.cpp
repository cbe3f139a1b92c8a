#include "tests/engine/io/files.hpp"

#include <isomarch/world_file.hpp>

#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <random>

namespace isomarch::test {
namespace {

using Chunks = std::map<ChunkId, std::vector<std::byte>>;

WorldIdentity saved_as(int number) {
    return {"fill", "it's save\n\"" + std::to_string(number) + "\"; --"};
}

std::vector<std::byte> random_bytes(unsigned seed, std::size_t count) {
    std::mt19937 random(seed);
    std::vector<std::byte> bytes(count);
    std::ranges::generate(bytes, [&] { return std::byte(random()); });
    return bytes;
}

/// Each save has other chunks than the one before, and other bytes in those that they share.
Chunks chunks_of_save(int number, std::size_t size = 9000) {
    Chunks chunks;
    for (int x = number; x < number + 6; ++x)
        chunks[{{x, -x, 1 << 24}, x % 3}] = random_bytes(100 * number + x, size);
    return chunks;
}

Chunks contents_of(WorldStorage& storage) {
    Chunks chunks;
    for (const ChunkId& chunk : storage.list())
        chunks[chunk] = storage.read(chunk);
    return chunks;
}

void write_save(WorldStorage& storage, int number, std::size_t size = 9000) {
    for (const ChunkId& chunk : storage.list())
        storage.write(chunk, {});
    for (const auto& [chunk, bytes] : chunks_of_save(number, size))
        storage.write(chunk, bytes);
}

void save_as(const Path& path, int number) {
    const auto storage = open_world_file(path);
    write_save(*storage, number);
    storage->commit(saved_as(number));
}

void change_with_sql(const Path& path, const char* statements) {
    sqlite3* connection = nullptr;
    sqlite3_open(path.c_str(), &connection);
    CHECK(sqlite3_exec(connection, statements, nullptr, nullptr, nullptr) == SQLITE_OK);
    sqlite3_close(connection);
}

/// Lets this many of the process's changes to files through, and ends it at the next.
void die_after_changes(int count) {
    static int left = 0;
    static sqlite3_syscall_ptr real = nullptr;
    left = count;
    sqlite3_vfs* const system = sqlite3_vfs_find(nullptr);
    for (const char* const name : {"pwrite64", "pwrite"})
        if (const sqlite3_syscall_ptr call = system->xGetSystemCall(system, name)) {
            real = call;
            using Write = ssize_t (*)(int, const void*, std::size_t, off_t);
            const Write counted = [](int file, const void* bytes, std::size_t size, off_t offset) {
                const ssize_t written =
                    reinterpret_cast<Write>(real)(file, bytes, left == 0 ? size / 2 : size, offset);
                if (left-- == 0)
                    std::raise(SIGKILL);
                return written;
            };
            system->xSetSystemCall(system, name, reinterpret_cast<sqlite3_syscall_ptr>(counted));
            return;
        }
}

/// As if the disk were full, for as long as it lives.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit limit{bytes, old_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &old_);
        std::signal(SIGXFSZ, old_handler_);
    }

private:
    void (*old_handler_)(int);
    rlimit old_{};
};

} // namespace

TEST_CASE("a world file shows all writes, and keeps those that were committed") {
    const Folder folder;
    const Path path = folder / "a.world";
    CHECK(!open_world_file(path)->identity());
    save_as(path, 1);
    const std::string saved = read_file(path);
    {
        const auto storage = open_world_file(path);
        write_save(*storage, 2);
        CHECK(contents_of(*storage) == chunks_of_save(2));
        CHECK(storage->read({{1, -1, 1 << 24}, 1}).empty());
        check_error([&] { (void)open_world_file(path); }, ErrorCode::file_access, "open already");
    }
    CHECK(read_file(path) == saved);
    CHECK(folder.file_count() == 1);
    const auto storage = open_world_file(path);
    CHECK(storage->identity() == saved_as(1));
    CHECK(contents_of(*storage) == chunks_of_save(1));
}

TEST_CASE("a save compresses, and writes only what has changed") {
    const Folder folder;
    const auto storage = open_world_file(folder / "a.world");
    for (int x = 0; x < 100; ++x) {
        storage->write({{x, 0, 0}}, random_bytes(x, 9000));
        storage->write({{x, 1, 0}}, std::vector<std::byte>(100'000));
    }
    storage->commit(saved_as(0));
    const std::string before = read_file(folder / "a.world");
    CHECK(before.size() < 1'500'000);

    storage->write({{7, 0, 0}}, random_bytes(999, 9000));
    storage->commit(saved_as(0));
    const std::string after = read_file(folder / "a.world");
    int changed_pages = 0;
    for (std::size_t page = 0; page < before.size(); page += 4096)
        changed_pages += int(before.compare(page, 4096, after, page, 4096) != 0);
    CHECK(changed_pages > 0);
    CHECK(changed_pages < 12);
}

TEST_CASE("a world file that is killed at any write opens with one save or the other") {
    const bool is_first = GENERATE(false, true);
    const Folder folder;
    int changes = 0;
    for (bool was_killed = true; was_killed; ++changes) {
        CAPTURE(is_first, changes);
        const Path path = folder / (std::to_string(changes) + ".world");
        if (!is_first)
            save_as(path, 1);
        if (fork() == 0) {
            die_after_changes(changes);
            save_as(path, 2);
            _exit(0);
        }
        int status = 0;
        wait(&status);
        was_killed = WIFSIGNALED(status);

        const auto storage = open_world_file(path);
        const bool has_new = storage->identity() == saved_as(2);
        CHECK((has_new || was_killed));
        CHECK(contents_of(*storage) == (has_new    ? chunks_of_save(2)
                                        : is_first ? Chunks()
                                                   : chunks_of_save(1)));
    }
    CHECK(changes > 10);
}

TEST_CASE("a full disk leaves the last save, and the next one has all") {
    const Folder folder;
    const Path path = folder / "a.world";
    save_as(path, 1);
    auto storage = open_world_file(path);
    write_save(*storage, 2, 100'000);
    std::string error;
    try {
        const FileSizeLimit full(200'000);
        storage->commit(saved_as(2));
    } catch (const Error& refusal) {
        error = refusal.what();
    }
    CHECK(error.find("a.world") != std::string::npos);

    const bool tries_again = GENERATE(false, true);
    if (tries_again)
        storage->commit(saved_as(2));
    storage.reset();
    CHECK(contents_of(*open_world_file(path)) ==
          (tries_again ? chunks_of_save(2, 100'000) : chunks_of_save(1)));
}

TEST_CASE("a file that is no sound world of this version is refused by name, and left as it is") {
    const Folder folder;
    const Path path = folder / "a.world";
    save_as(path, 1);
    ErrorCode code = ErrorCode::bad_data;
    std::string words = "a.world is damaged";
    SECTION("a later version") {
        change_with_sql(path, "PRAGMA user_version = 2");
        code = ErrorCode::unsupported;
        words = "a.world is a world file of version 2";
    }
    SECTION("another database") {
        change_with_sql(path, "PRAGMA application_id = 0");
        words = "a.world is no world file";
    }
    SECTION("no database") {
        folder.write("a.world", std::string(GENERATE(1, 5000), 'x'));
        words = "a.world is no world file";
    }
    SECTION("changed rows") {
        change_with_sql(path, GENERATE("DELETE FROM chunks WHERE x = 2",
                                       "UPDATE chunks SET y = 0 WHERE x = 2",
                                       "UPDATE world SET label = ''", "DROP TABLE world"));
    }
    SECTION("cut short") {
        std::filesystem::resize_file(path,
                                     std::filesystem::file_size(path) - GENERATE(4096, 30000));
    }
    SECTION("a flipped bit") {
        std::string bytes = read_file(path);
        const auto stored = random_bytes(103, 9000); // Noise is stored as it is.
        bytes.at(bytes.find(std::string_view(reinterpret_cast<const char*>(&stored[8000]), 8))) ^=
            1;
        folder.write("a.world", bytes);
    }
    const std::string before = read_file(path);
    check_error([&] { (void)open_world_file(path); }, code, words);
    CHECK(read_file(path) == before);
    CHECK(folder.file_count() == 1);
}

TEST_CASE("a world file in no folder is refused with the cause") {
    const Folder folder;
    check_error([&] { (void)open_world_file(folder / "none/a.world"); }, ErrorCode::file_access,
                "No such file");
}

} // namespace isomarch::test
