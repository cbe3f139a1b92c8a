#include "engine/terrain/world/edits/archive.hpp"

#include "compute/base/access.hpp"
#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <chrono>

namespace isomarch::terrain {
namespace {

ChunkId id_of(const ChunkKey& chunk) {
    return {to_array(chunk.index), chunk.level};
}

/// The same storage, which no other world can have until this pointer's last copy has gone.
std::shared_ptr<WorldStorage> claimed(const std::shared_ptr<WorldStorage>& storage) {
    if (!storage)
        return nullptr;
    if (detail::Access::state(*storage).exchange(true))
        fail(ErrorCode::invalid_argument, "the storage serves another world, which must end first");
    return {storage.get(), [storage](WorldStorage*) mutable noexcept {
                try {
                    storage->discard();
                    detail::Access::state(*storage) = false;
                } catch (...) { // It still has edits that were not saved, so it stays out of use.
                    return;
                }
            }};
}

void require_identity(WorldStorage& storage, const WorldIdentity& ours) {
    const WorldIdentity its = storage.identity().value_or(ours);
    if (its.label != ours.label)
        fail(ErrorCode::bad_data, "{} holds the edits of another world, '{}', and this one is '{}'",
             storage.name(), its.label, ours.label);
    if (its.fill != ours.fill)
        fail(ErrorCode::bad_data,
             "{} holds edits that were made on another fill, or with other parameters or another "
             "number of levels",
             storage.name());
}

} // namespace

Archive::Archive(const std::shared_ptr<WorldStorage>& storage, WorldIdentity identity)
    : storage_(claimed(storage)), identity_(std::move(identity)),
      thread_(std::bind_front(&Archive::serve, this)) {
    if (storage_)
        require_identity(*storage_, identity_);
}

std::vector<ChunkKey> Archive::list(int top_level) const {
    std::vector<ChunkKey> chunks;
    for (const auto& [index, level] : storage_ ? storage_->list() : std::vector<ChunkId>()) {
        if (level < 0 || level > top_level)
            fail(ErrorCode::bad_data, "{} is damaged: it has a chunk of level {}", storage_->name(),
                 level);
        chunks.push_back({to_glm(index), level});
    }
    return chunks;
}

Bytes Archive::bytes_of(const ChunkKey& chunk) const {
    if (const auto found = unwritten_.find(chunk); found != unwritten_.end())
        return found->second;
    return storage_ ? storage_->read(id_of(chunk)) : Bytes();
}

void Archive::read(const ChunkKey& chunk, std::function<void(Page)> then, IfFailed if_failed) {
    const auto work = [this, chunk, then = std::move(then)]() -> Then {
        Bytes bytes = bytes_of(chunk);
        std::optional<std::vector<uint>> differences = decode(bytes);
        if (!differences)
            fail(ErrorCode::bad_data,
                 "{} is damaged, or of a later version: chunk ({}, {}, {}) of level {} cannot be "
                 "read",
                 storage_->name(), chunk.index.x, chunk.index.y, chunk.index.z, chunk.level);
        return [then, page = Page{std::move(bytes), std::move(*differences)}]() mutable {
            then(std::move(page));
        };
    };
    post(work, std::move(if_failed));
}

void Archive::write(const ChunkKey& chunk, Bytes bytes) {
    post([this, chunk, bytes = std::move(bytes)]() mutable {
        const Bytes& kept = unwritten_[chunk] = std::move(bytes);
        if (storage_)
            storage_->write(id_of(chunk), kept);
        if (storage_ || kept.empty())
            unwritten_.erase(chunk);
        return Then();
    });
}

void Archive::copy_all_to(WorldStorage& other) const {
    for (const ChunkId& chunk : other.list())
        other.write(chunk, {});
    if (storage_)
        for (const ChunkId& chunk : storage_->list())
            other.write(chunk, storage_->read(chunk));
}

void Archive::save(std::shared_ptr<WorldStorage> other, std::function<void()> if_saved) {
    post([this, other = std::move(other), if_saved = std::move(if_saved)] {
        const std::shared_ptr<WorldStorage> target =
            other && other != storage_ ? claimed(other) : storage_;
        if (!target)
            fail(ErrorCode::invalid_argument, "the world has no storage to save to; give it one");
        if (target != storage_)
            copy_all_to(*target);
        for (const auto& [chunk, bytes] : unwritten_)
            target->write(id_of(chunk), bytes);
        target->commit(identity_);
        unwritten_.clear();
        storage_ = target;
        return if_saved;
    });
}

void Archive::post(std::function<Then()> work, IfFailed if_failed) {
    std::packaged_task<Then()> task(std::move(work));
    results_.emplace_back(task.get_future(), std::move(if_failed));
    const std::scoped_lock lock(mutex_);
    work_.push_back(std::move(task));
    has_work_.notify_one();
}

void Archive::serve(const std::stop_token& stop) {
    for (std::unique_lock lock(mutex_); has_work_.wait(lock, stop, [&] { return !work_.empty(); });
         lock.lock()) {
        std::packaged_task<Then()> task = std::move(work_.front());
        work_.pop_front();
        lock.unlock();
        task();
    }
}

void Archive::poll() {
    while (!results_.empty() &&
           results_.front().first.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        auto [result, if_failed] = std::move(results_.front());
        results_.pop_front();
        Then then;
        std::optional<Error> failure;
        try {
            then = result.get();
        } catch (const Error& error) {
            failure = error;
        } catch (const std::exception& error) { // These two are of a host's storage.
            failure.emplace(ErrorCode::file_access, error.what());
        } catch (...) {
            failure.emplace(ErrorCode::file_access, "the storage has failed");
        }
        if (failure)
            report(*failure);
        if (failure && if_failed)
            if_failed(*failure);
        if (then)
            then();
    }
}

void Archive::wait() const {
    if (!results_.empty())
        results_.back().first.wait();
}

} // namespace isomarch::terrain
