#include "engine/io/world/database.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"

#include <sqlite3.h>

#include <system_error>

namespace isomarch::io {
namespace {

int bind_value(sqlite3_stmt* statement, int place, const Database::Value& value) {
    if (const auto* const number = std::get_if<std::int64_t>(&value))
        return sqlite3_bind_int64(statement, place, *number);
    if (const auto* const text = std::get_if<std::string_view>(&value))
        return sqlite3_bind_text64(statement, place, text->data(), text->size(), nullptr,
                                   SQLITE_UTF8);
    const auto bytes = std::get<std::span<const std::byte>>(value);
    return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), nullptr);
}

} // namespace

std::int64_t Database::Row::number(int column) const {
    return sqlite3_column_int64(statement_, column);
}

std::span<const std::byte> Database::Row::bytes(int column) const {
    const auto* const first =
        static_cast<const std::byte*>(sqlite3_column_blob(statement_, column));
    return {first, std::size_t(sqlite3_column_bytes(statement_, column))};
}

std::string Database::Row::text(int column) const {
    const auto all = bytes(column);
    return {reinterpret_cast<const char*>(all.data()), all.size()};
}

Database::Database(const std::filesystem::path& path) : name_(utf8(path)) {
    // SQLite gives meanings to some relative names, such as ":memory:".
    const std::string absolute = utf8(std::filesystem::current_path() / path);
    sqlite3* connection = nullptr;
    const int result = sqlite3_open_v2(absolute.c_str(), &connection,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    connection_.reset(connection, sqlite3_close);
    require(result);
    // A file from elsewhere gets to run nothing.
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
}

void Database::require(int result) const {
    const char* const message = sqlite3_errmsg(connection_.get());
    switch (result) {
    case SQLITE_OK:
    case SQLITE_DONE: return;
    case SQLITE_NOTADB: fail(ErrorCode::bad_data, "{} is no world file", name_);
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
    case SQLITE_CORRUPT: fail(ErrorCode::bad_data, "{} is damaged: {}", name_, message);
    case SQLITE_BUSY:
        fail(ErrorCode::file_access, "{} is open already, here or in another program", name_);
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        fail(ErrorCode::file_access, "{}: {} ({})", name_, message,
             std::generic_category().message(sqlite3_system_errno(connection_.get())));
    default: fail(ErrorCode::file_access, "{}: {}", name_, message);
    }
}

void Database::run(const std::string& statement, const std::vector<Value>& values,
                   const std::function<void(const Row&)>& take) {
    sqlite3_stmt* prepared = nullptr;
    require(sqlite3_prepare_v2(connection_.get(), statement.c_str(), -1, &prepared, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(prepared, sqlite3_finalize);
    for (int place = 0; const Value& value : values)
        require(bind_value(prepared, ++place, value));
    int result = sqlite3_step(prepared);
    for (; result == SQLITE_ROW; result = sqlite3_step(prepared))
        if (take)
            take(Row(prepared));
    require(result);
}

std::int64_t Database::number(const std::string& query) {
    std::int64_t value = 0;
    run(query, {}, [&](const Row& row) { value = row.number(0); });
    return value;
}

void Database::transact(const std::function<void()>& work) {
    run("BEGIN");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        // This fails where SQLite has rolled back by itself.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

bool Database::is_read_only() const {
    return sqlite3_db_readonly(connection_.get(), "main") == 1;
}

} // namespace isomarch::io
