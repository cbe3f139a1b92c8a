#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace isomarch::io {

/// An SQLite file. Its errors name it.
class Database {
public:
    using Value = std::variant<std::int64_t, std::string_view, std::span<const std::byte>>;

    /// Valid until the next row.
    class Row {
    public:
        explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

        std::int64_t number(int column) const;
        std::span<const std::byte> bytes(int column) const;
        std::string text(int column) const;

    private:
        sqlite3_stmt* statement_;
    };

    explicit Database(const std::filesystem::path& path);

    void run(const std::string& statement, const std::vector<Value>& values = {},
             const std::function<void(const Row&)>& take = {});
    /// The first value that a query gives.
    std::int64_t number(const std::string& query);
    /// All that `work` does, or nothing if it throws.
    void transact(const std::function<void()>& work);

    bool is_read_only() const;
    const std::string& name() const { return name_; }

private:
    void require(int result) const;

    std::string name_;
    std::shared_ptr<sqlite3> connection_;
};

} // namespace isomarch::io
