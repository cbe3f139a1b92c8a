#include "viewer/model/workspace/notices.hpp"

#include "engine/options/messages.hpp"

#include <utility>

namespace isomarch::viewer {

void Notices::post(Tone tone, std::string text) {
    current_ = {tone, std::move(text)};
    posted_ = std::chrono::steady_clock::now();
}

void Notices::post(const std::exception& error) {
    post(Tone::failure, flags::message_of(error) +
                            (flags::is_out_of_memory(error)
                                 ? "; with --memory-limit, a volume is shown at a lower resolution"
                                 : ""));
}

bool Notices::expire() {
    const bool is_old = current_ && current_->tone == Tone::success &&
                        std::chrono::steady_clock::now() - posted_ > std::chrono::seconds(8);
    if (is_old)
        clear();
    return is_old;
}

} // namespace isomarch::viewer
