#pragma once

#include <isomarch/grid.hpp>

#include <atomic>
#include <compare>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace isomarch {

namespace detail {
struct Access;
}

/// A chunk of a World. It starts at `index * 32 * 2^level` in the finest grid.
struct ChunkId {
    Int3 index{};
    int level = 0;

    auto operator<=>(const ChunkId&) const = default;
};

/// What a world's edits were made on.
struct WorldIdentity {
    /// Stands for the fill, its parameters and the number of levels.
    std::string fill{};
    /// `WorldOptions::label`.
    std::string label{};

    bool operator==(const WorldIdentity&) const = default;
};

/// Keeps the edits of one World at a time, as bytes for each chunk. <isomarch/world_file.hpp> has
/// one, and a host may write its own. Calls come one at a time, most from a thread of the world's,
/// and may block. One that fails throws, and loses nothing that was written before.
class WorldStorage {
public:
    virtual ~WorldStorage() = default;

    /// What errors call it.
    [[nodiscard]] virtual std::string name() = 0;
    /// That of the last commit, if there has been one.
    [[nodiscard]] virtual std::optional<WorldIdentity> identity() = 0;

    /// These two see all that has been written, committed or not. No bytes stand for no edits.
    [[nodiscard]] virtual std::vector<ChunkId> list() = 0;
    [[nodiscard]] virtual std::vector<std::byte> read(const ChunkId& chunk) = 0;
    virtual void write(const ChunkId& chunk, std::span<const std::byte> bytes) = 0;
    /// Makes all writes so far outlast the process, or else none.
    virtual void commit(const WorldIdentity& identity) = 0;
    /// Forgets the writes since the last commit. A world calls it as it lets go of the storage.
    virtual void discard() = 0;

private:
    friend detail::Access;
    /// Whether a world has it.
    std::unique_ptr<std::atomic<bool>> state_ = std::make_unique<std::atomic<bool>>();
};

} // namespace isomarch
