#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

namespace isomarch::jobs {

struct StageTime {
    std::string name;
    double seconds = 0;
};

/// Adds up the time that a job spends in each of its stages.
class StageClock {
public:
    /// Returns the stage that ends.
    std::string enter(std::string_view stage) {
        const auto now = Clock::now();
        if (!current_.empty()) {
            auto known = std::ranges::find(times_, current_, &StageTime::name);
            if (known == times_.end())
                known = times_.insert(known, {current_});
            known->seconds += std::chrono::duration<double>(now - since_).count();
        }
        since_ = now;
        return std::exchange(current_, stage);
    }

    /// In the order that they first ran.
    std::vector<StageTime> stop() {
        enter({});
        return times_;
    }

private:
    using Clock = std::chrono::steady_clock;

    std::vector<StageTime> times_;
    std::string current_;
    Clock::time_point since_;
};

} // namespace isomarch::jobs
