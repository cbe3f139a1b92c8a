#pragma once

#include <isomarch/progress.hpp>

#include "tests/support/catch.hpp"

#include <tbb/global_control.h>

#include <map>
#include <string>
#include <thread>

namespace isomarch::test {

/// Checks that `job`, which takes a Progress, reports `stages` stages in order from its own thread,
/// can be cancelled, and returns the same on one thread as on all.
template <typename Job>
void check_job(const Job& job, std::size_t stages) {
    const std::thread::id caller = std::this_thread::get_id();
    std::map<std::string, double> reached;
    bool orderly = true;
    const auto on_all = job([&](std::string_view stage, double fraction) {
        double& before = reached[std::string(stage)];
        orderly = orderly && std::this_thread::get_id() == caller && fraction > before - 1e-12;
        before = fraction;
        return true;
    });
    CHECK(orderly);
    CHECK(reached.size() == stages);
    for (const auto& [stage, fraction] : reached)
        CHECK(fraction == Approx(1));

    check_error([&] { job([](std::string_view, double fraction) { return fraction < 0.5; }); },
                ErrorCode::cancelled, "cancelled");

    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    CHECK((job(Progress{}) == on_all));
}

} // namespace isomarch::test
