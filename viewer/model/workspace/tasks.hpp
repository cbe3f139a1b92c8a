#pragma once

#include <isomarch/progress.hpp>

#include <atomic>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <string>

namespace isomarch::viewer {

enum class TaskKind {
    opening,
    exporting,
    checking,
    opening_cell,
    sweeping,
    coloring,
    parting,
    previewing
};

/// A job on a thread of its own, so that the window stays alive.
class Task {
public:
    /// What the job leaves for the main thread to do.
    using Ending = std::function<void()>;
    using Work = std::function<Ending(const Progress&)>;

    struct Stage {
        std::string name;
        double fraction = 0;
    };

    Task(TaskKind kind, std::string title, Work work);
    /// Cancels the job, and waits for it.
    ~Task() { cancel(); }

    TaskKind kind() const { return kind_; }
    const std::string& title() const { return title_; }
    Stage stage() const;

    /// The job stops at its next report of progress, and its ending is dropped.
    void cancel() { cancelled_ = true; }
    bool is_cancelled() const { return cancelled_; }
    bool is_over() const;
    /// Runs the ending, or throws what the job threw.
    void end() { ending_.get()(); }

private:
    TaskKind kind_;
    std::string title_;
    mutable std::mutex mutex_;
    Stage stage_;
    std::atomic<bool> cancelled_ = false;
    std::future<Ending> ending_; ///< Last, since it waits for the thread that uses the others.
};

class Tasks {
public:
    void start(TaskKind kind, std::string title, Task::Work work);
    void cancel(TaskKind kind);
    bool has(TaskKind kind) const;
    /// Cancelled or not.
    bool is_running(TaskKind kind) const;
    bool is_busy() const;
    /// The newest that is not cancelled, or null. A preview, which nobody has to wait for, is none.
    Task* current();

    bool has_one_over() const;
    /// Ends a task that is over, if there is one. Throws what its job threw.
    void end_one();

private:
    std::list<Task> tasks_;
};

} // namespace isomarch::viewer
