#include "engine/io/world/sqlite_storage.hpp"

#include "compute/base/fail.hpp"
#include "engine/io/world/database.hpp"

#include <zlib.h>

namespace isomarch::io {
namespace {

constexpr std::int64_t world_application_id = 0x49736f57; // "IsoW"
constexpr std::int64_t world_format_version = 1;
constexpr std::int64_t most_chunk_bytes = 1 << 20;

constexpr const char* chunk_columns =
    "(level INTEGER NOT NULL, x INTEGER NOT NULL, y INTEGER NOT NULL, z INTEGER NOT NULL, "
    "checksum INTEGER NOT NULL, size INTEGER NOT NULL, data BLOB, PRIMARY KEY (level, x, y, z))";

using Row = Database::Row;

std::int64_t checksum_of(const std::string& heading, std::span<const std::byte> data = {}) {
    const uLong sum = crc32_z(0, reinterpret_cast<const Bytef*>(heading.data()), heading.size());
    return std::int64_t(
        data.empty() ? sum
                     : crc32_z(sum, reinterpret_cast<const Bytef*>(data.data()), data.size()));
}

std::int64_t checksum_of(const ChunkId& chunk, std::int64_t size, std::span<const std::byte> data) {
    return checksum_of(formatted("{} {} {} {} {} ", chunk.level, chunk.index[0], chunk.index[1],
                                 chunk.index[2], size),
                       data);
}

std::int64_t checksum_of(const WorldIdentity& identity, std::int64_t chunks) {
    return checksum_of(formatted("{} {} {}", chunks, identity.fill, identity.label));
}

ChunkId chunk_in(const Row& row) {
    return {{int(row.number(1)), int(row.number(2)), int(row.number(3))}, int(row.number(0))};
}

/// Writes wait in a temporary table, and not in an open transaction, which a full disk would undo.
class SqliteStorage final : public WorldStorage {
public:
    explicit SqliteStorage(const std::filesystem::path& path) : file_(path) {
        file_.run("PRAGMA main.locking_mode = EXCLUSIVE");
        const std::int64_t application = file_.number("PRAGMA application_id");
        if (std::error_code unknown; std::filesystem::file_size(path, unknown) != 0)
            verify(application);
        if (!file_.is_read_only()) {
            file_.run("BEGIN EXCLUSIVE");
            file_.run("ROLLBACK"); // The lock stays.
        }
        file_.run("PRAGMA synchronous = FULL");
        file_.run(formatted("CREATE TABLE temp.changes {}", chunk_columns));
    }

    std::string name() override { return file_.name(); }
    std::optional<WorldIdentity> identity() override { return identity_; }

    std::vector<ChunkId> list() override {
        std::vector<ChunkId> chunks;
        const auto take = [&](const Row& row) { chunks.push_back(chunk_in(row)); };
        file_.run("SELECT level, x, y, z FROM temp.changes WHERE size > 0", {}, take);
        if (identity_)
            file_.run("SELECT level, x, y, z FROM main.chunks EXCEPT SELECT level, x, y, z FROM "
                      "temp.changes",
                      {}, take);
        return chunks;
    }

    std::vector<std::byte> read(const ChunkId& chunk) override {
        std::optional<std::vector<std::byte>> bytes;
        const auto look_in = [&](std::string_view table) {
            file_.run(
                formatted("SELECT * FROM {} WHERE level = ? AND x = ? AND y = ? AND z = ?", table),
                {chunk.level, chunk.index[0], chunk.index[1], chunk.index[2]},
                [&](const Row& row) { bytes = contents_of(row); });
        };
        look_in("temp.changes");
        if (!bytes && identity_)
            look_in("main.chunks");
        return std::move(bytes).value_or(std::vector<std::byte>());
    }

    void write(const ChunkId& chunk, std::span<const std::byte> bytes) override {
        if (std::ssize(bytes) > most_chunk_bytes)
            fail(ErrorCode::too_large, "{} takes {} bytes for a chunk, not {}", name(),
                 most_chunk_bytes, bytes.size());
        uLongf size = compressBound(uLong(bytes.size()));
        std::vector<std::byte> data(size);
        if (compress2(reinterpret_cast<Bytef*>(data.data()), &size,
                      reinterpret_cast<const Bytef*>(bytes.data()), uLong(bytes.size()),
                      Z_BEST_SPEED) != Z_OK)
            throw std::bad_alloc();
        data.resize(size);
        file_.run("REPLACE INTO temp.changes VALUES (?, ?, ?, ?, ?, ?, ?)",
                  {chunk.level, chunk.index[0], chunk.index[1], chunk.index[2],
                   checksum_of(chunk, std::ssize(bytes), data), std::ssize(bytes),
                   std::span<const std::byte>(data)});
    }

    void commit(const WorldIdentity& identity) override {
        file_.transact([&] {
            if (!identity_)
                create_tables();
            file_.run("DELETE FROM main.chunks WHERE (level, x, y, z) IN (SELECT level, x, y, z "
                      "FROM temp.changes)");
            file_.run("INSERT INTO main.chunks SELECT * FROM temp.changes WHERE size > 0");
            const std::int64_t chunks = file_.number("SELECT count(*) FROM main.chunks");
            file_.run("REPLACE INTO main.world VALUES (1, ?, ?, ?)",
                      {std::string_view(identity.fill), std::string_view(identity.label),
                       checksum_of(identity, chunks)});
        });
        identity_ = identity;
        discard();
    }

    void discard() override { file_.run("DELETE FROM temp.changes"); }

private:
    [[noreturn]] void fail_as_damaged(std::string_view how) const {
        fail(ErrorCode::bad_data, "{} is damaged: {}", file_.name(), how);
    }

    void create_tables() {
        file_.run(formatted("PRAGMA application_id = {}", world_application_id));
        file_.run(formatted("PRAGMA user_version = {}", world_format_version));
        file_.run(formatted("CREATE TABLE main.chunks {}", chunk_columns));
        file_.run("CREATE TABLE main.world (id INTEGER PRIMARY KEY, fill TEXT NOT NULL, label TEXT "
                  "NOT NULL, checksum INTEGER NOT NULL)");
    }

    void verify(std::int64_t application) {
        if (application != world_application_id)
            fail(ErrorCode::bad_data, "{} is no world file", file_.name());
        const std::int64_t version = file_.number("PRAGMA user_version");
        if (version > world_format_version)
            fail(ErrorCode::unsupported,
                 "{} is a world file of version {}, and this Isomarch reads up to version {}",
                 file_.name(), version, world_format_version);
        file_.run("PRAGMA integrity_check(1)", {}, [&](const Row& row) {
            if (row.text(0) != "ok")
                fail_as_damaged("SQLite's check of its structure fails");
        });

        std::int64_t chunks = 0;
        file_.run("SELECT level, x, y, z, checksum, size, data FROM main.chunks", {},
                  [&](const Row& row) {
                      require_whole(row);
                      ++chunks;
                  });
        file_.run("SELECT fill, label, checksum FROM main.world", {}, [&](const Row& row) {
            if (const WorldIdentity stored{row.text(0), row.text(1)};
                row.number(2) == checksum_of(stored, chunks))
                identity_ = stored;
        });
        if (!identity_ || version < 1)
            fail_as_damaged("its heading does not match its chunks");
    }

    void require_whole(const Row& row) const {
        const ChunkId chunk = chunk_in(row);
        const std::int64_t size = row.number(5);
        if (size < 0 || size > most_chunk_bytes ||
            row.number(4) != checksum_of(chunk, size, row.bytes(6)))
            fail_as_damaged(formatted("chunk ({}, {}, {}) of level {} fails its checksum",
                                      chunk.index[0], chunk.index[1], chunk.index[2], chunk.level));
    }

    std::vector<std::byte> contents_of(const Row& row) const {
        require_whole(row);
        std::vector<std::byte> bytes(row.number(5));
        const std::span data = row.bytes(6);
        auto size = uLongf(bytes.size());
        if (size > 0 &&
            (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                        reinterpret_cast<const Bytef*>(data.data()), uLong(data.size())) != Z_OK ||
             size != bytes.size()))
            fail_as_damaged("a chunk does not inflate");
        return bytes;
    }

    Database file_;
    /// Empty until the file has its tables.
    std::optional<WorldIdentity> identity_;
};

} // namespace

std::shared_ptr<WorldStorage> open_sqlite_storage(const std::filesystem::path& path) {
    return std::make_shared<SqliteStorage>(path);
}

} // namespace isomarch::io
