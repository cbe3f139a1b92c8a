#include "viewer/model/workspace/tasks.hpp"

#include <algorithm>
#include <utility>

namespace isomarch::viewer {

Task::Task(TaskKind kind, std::string title, Work work) : kind_(kind), title_(std::move(title)) {
    const Progress progress = [this](std::string_view name, double fraction) {
        const std::scoped_lock lock(mutex_);
        stage_ = {std::string(name), fraction};
        return !cancelled_;
    };
    ending_ = std::async(std::launch::async, std::move(work), progress);
}

Task::Stage Task::stage() const {
    const std::scoped_lock lock(mutex_);
    return stage_;
}

bool Task::is_over() const {
    return ending_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void Tasks::start(TaskKind kind, std::string title, Task::Work work) {
    tasks_.emplace_front(kind, std::move(title), std::move(work));
}

void Tasks::cancel(TaskKind kind) {
    for (Task& task : tasks_)
        if (task.kind() == kind)
            task.cancel();
}

bool Tasks::has(TaskKind kind) const {
    return std::ranges::any_of(
        tasks_, [&](const Task& task) { return task.kind() == kind && !task.is_cancelled(); });
}

bool Tasks::is_running(TaskKind kind) const {
    return std::ranges::count(tasks_, kind, &Task::kind) > 0;
}

bool Tasks::is_busy() const {
    return !std::ranges::all_of(tasks_, &Task::is_cancelled);
}

Task* Tasks::current() {
    const auto task = std::ranges::find_if(tasks_, [](const Task& one) {
        return !one.is_cancelled() && one.kind() != TaskKind::previewing;
    });
    return task == tasks_.end() ? nullptr : &*task;
}

bool Tasks::has_one_over() const {
    return std::ranges::any_of(tasks_, &Task::is_over);
}

void Tasks::end_one() {
    const auto task = std::ranges::find_if(tasks_, &Task::is_over);
    if (task == tasks_.end())
        return;
    std::list<Task> over;
    over.splice(over.end(), tasks_, task);
    if (!task->is_cancelled())
        task->end();
}

} // namespace isomarch::viewer
