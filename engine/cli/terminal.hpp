#pragma once

#include <isomarch/progress.hpp>

#include <chrono>
#include <string>

namespace isomarch::cli {

/// From now on Ctrl-C and its like cancel the job through its ProgressBar. If no report of
/// progress is near, they end the process.
void cancel_on_interrupt();

/// Shows a long job's progress on standard error, if that is a terminal, and wipes it at the end.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// Valid for as long as the bar lives.
    Progress callback();

private:
    using Clock = std::chrono::steady_clock;

    void show(const std::string& line);

    /// A short job is over before its bar would appear.
    Clock::time_point next_update_ = Clock::now() + std::chrono::milliseconds(300);
    std::string stage_;
    std::size_t shown_length_ = 0;
};

} // namespace isomarch::cli
