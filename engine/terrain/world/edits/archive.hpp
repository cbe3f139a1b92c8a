#pragma once

#include "engine/terrain/world/edits/stored_form.hpp"

#include <isomarch/error.hpp>

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace isomarch::terrain {

/// Talks to a world's storage on a thread of its own, in the order of the calls. What the storage
/// cannot take stays in main memory, as does all if there is none.
class Archive {
public:
    struct Page {
        Bytes bytes;
        std::vector<uint> differences;
    };

    using IfFailed = std::function<void(const Error&)>;

    /// Throws if the storage is of another identity, or in use.
    Archive(const std::shared_ptr<WorldStorage>& storage, WorldIdentity identity);

    /// The chunks that have edits. Only for before any other call.
    std::vector<ChunkKey> list(int top_level) const;

    /// `poll` calls the functions that these are given.
    void read(const ChunkKey& chunk, std::function<void(Page)> then, IfFailed if_failed);
    void write(const ChunkKey& chunk, Bytes bytes);
    void save(std::shared_ptr<WorldStorage> other, std::function<void()> if_saved);

    void poll();
    void wait() const;
    std::size_t backlog() const { return results_.size(); }
    void report(const Error& error) { error_ = error; }
    std::optional<Error> take_error() { return std::exchange(error_, {}); }

private:
    using Then = std::function<void()>;

    void post(std::function<Then()> work, IfFailed if_failed = {});
    void serve(const std::stop_token& stop);

    // For the thread alone.
    Bytes bytes_of(const ChunkKey& chunk) const;
    void copy_all_to(WorldStorage& other) const;
    std::shared_ptr<WorldStorage> storage_;
    WorldIdentity identity_;
    ChunkMap<Bytes> unwritten_;

    std::mutex mutex_;
    std::condition_variable_any has_work_;
    std::deque<std::packaged_task<Then()>> work_;

    std::deque<std::pair<std::future<Then>, IfFailed>> results_;
    std::optional<Error> error_;
    /// Last, so that it ends first, once its work is done.
    std::jthread thread_;
};

} // namespace isomarch::terrain
