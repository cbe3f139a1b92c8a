#pragma once

#include "compute/base/pieces.hpp"
#include "engine/core/report.hpp"
#include "engine/cpu/allocate.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace isomarch {

/// Calls `body` with each number below `count`, in any order and on any thread.
template <typename Index, typename Body>
void for_each_index(Index count, const Body& body) {
    tbb::parallel_for(Index{0}, count, body);
}

/// What `make` returns for each number below `count`.
template <typename Make>
auto tabulated(std::size_t count, const Make& make) {
    std::vector<decltype(make(count))> results;
    cpu::allocate(results, count);
    for_each_index(count, [&](std::size_t index) { results[index] = make(index); });
    return results;
}

/// The same, where `make` also takes a hint that it has left itself at the number before. Hints
/// start afresh at fixed numbers, so the threads make no difference.
template <typename Hint, typename Make>
auto tabulated_with(std::size_t count, const Make& make) {
    constexpr std::size_t run = 128;
    std::vector<std::invoke_result_t<Make, std::size_t, Hint&>> results(count);
    tbb::parallel_for(std::size_t{0}, count, run, [&](std::size_t first) {
        Hint hint{};
        for (std::size_t index = first; index < std::min(first + run, count); ++index)
            results[index] = make(index, hint);
    });
    return results;
}

/// The elements at these places, each of `width` items.
template <typename T>
std::vector<T> gathered(const std::vector<T>& items, const std::vector<std::uint32_t>& places,
                        std::size_t width = 1) {
    return tabulated(places.size() * width, [&](std::size_t index) {
        return items[width == 1 ? places[index] : places[index / width] * width + index % width];
    });
}

/// The numbers below `count` that pass `test`, in ascending order.
template <typename Test>
std::vector<std::uint32_t> indices_where(std::size_t count, const Test& test) {
    constexpr std::size_t run = 1 << 14;
    const auto runs = tabulated(pieces_covering(count, run), [&](std::size_t number) {
        std::vector<std::uint32_t> passed;
        for (std::size_t index = number * run; index < std::min(count, (number + 1) * run); ++index)
            if (test(std::uint32_t(index)))
                passed.push_back(std::uint32_t(index));
        return passed;
    });
    std::vector<std::uint32_t> all;
    cpu::reserve_mapped(all, std::transform_reduce(runs.begin(), runs.end(), std::size_t{0},
                                                   std::plus(), std::ranges::size));
    for (const auto& passed : runs)
        all.insert(all.end(), passed.begin(), passed.end());
    return all;
}

/// A stretch of a stage's progress.
struct Stage {
    const Progress& progress;
    std::string_view name;
    double from = 0;
    double to = 1;

    void reach(double fraction) const { report(progress, name, from + (to - from) * fraction); }
    Stage between(double start, double end) const {
        return {progress, name, from + (to - from) * start, from + (to - from) * end};
    }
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
