#include "engine/cli/terminal.hpp"

#include "compute/base/system/platform.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace isomarch::cli {
namespace {

std::string bar_line(std::string_view stage, double fraction) {
    constexpr int width = 30;
    fraction = std::clamp(fraction, 0.0, 1.0);
    return fmt::format("{:<18} [{:<{}}] {:3}%", stage, std::string(int(fraction * width), '#'),
                       width, int(fraction * 100));
}

} // namespace

void cancel_on_interrupt() {
    // Spaces wipe the bar's line, since a console of Windows may know no escape codes.
    constexpr std::string_view last_words =
        "\r                                                                \risomarch: cancelled\n";
    platform::catch_interrupts(
        last_words.substr(platform::is_terminal(stderr) ? 0 : last_words.find('i')));
}

ProgressBar::~ProgressBar() {
    if (shown_length_ > 0)
        show({});
}

Progress ProgressBar::callback() {
    return
        [this, is_shown = platform::is_terminal(stderr)](std::string_view stage, double fraction) {
            const bool is_new_stage = shown_length_ > 0 && stage != stage_;
            if (is_shown && (is_new_stage || Clock::now() >= next_update_)) {
                show(bar_line(stage, fraction));
                stage_ = stage;
                next_update_ = Clock::now() + std::chrono::milliseconds(100);
            }
            return !platform::is_interrupted();
        };
}

void ProgressBar::show(const std::string& line) {
    // Returning to the start lets whatever is printed next take the line.
    std::fprintf(stderr, "%-*s\r", int(shown_length_), line.c_str());
    shown_length_ = line.size();
}

} // namespace isomarch::cli
