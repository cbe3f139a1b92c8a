#pragma once

#include "engine/core/report.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace isomarch {

/// Calls `body` with each number below `count`, in any order and on any thread.
template <typename Index, typename Body>
void for_each_index(Index count, const Body& body) {
    tbb::parallel_for(Index{0}, count, body);
}

/// A stretch of a stage's progress.
struct Stage {
    const Progress& progress;
    std::string_view name;
    double from = 0;
    double to = 1;

    void reach(double fraction) const { report(progress, name, from + (to - from) * fraction); }
};

/// The same in batches, between which the calling thread reports.
template <typename Index, typename Body>
void for_each_index(Index count, const Stage& stage, const Body& body) {
    const Index batch = std::max<Index>(count / 32, 4 * tbb::this_task_arena::max_concurrency());
    for (Index first = 0; first < count; first += batch) {
        stage.reach(double(first) / double(count));
        tbb::parallel_for(first, std::min(first + batch, count), body);
    }
    stage.reach(1);
}

} // namespace isomarch
