#pragma once

#include <chrono>
#include <exception>
#include <optional>
#include <string>

namespace isomarch::viewer {

enum class Tone { success, warning, failure };

struct Notice {
    Tone tone = Tone::success;
    std::string text{};
};

/// The message on display. A success goes by itself; anything else stays until it is replaced.
class Notices {
public:
    const std::optional<Notice>& current() const { return current_; }
    void post(Tone tone, std::string text);
    void clear() { current_.reset(); }

    /// Runs `action`, and posts what it throws. Returns whether it ran to its end.
    template <typename Action>
    bool attempt(Action&& action) {
        try {
            action();
            return true;
        } catch (const std::exception& error) {
            post(error);
            return false;
        }
    }

    /// Returns whether a message has just gone.
    bool expire();

private:
    void post(const std::exception& error);

    std::optional<Notice> current_;
    std::chrono::steady_clock::time_point posted_;
};

} // namespace isomarch::viewer
