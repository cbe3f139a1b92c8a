#include "viewer/model/notices.hpp"

#include <new>
#include <utility>

namespace isomarch::viewer {

void Notices::post(Tone tone, std::string text) {
    current_ = {tone, std::move(text)};
    posted_ = std::chrono::steady_clock::now();
}

void Notices::post(const std::exception& error) {
    const bool lacks_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
    post(Tone::failure, lacks_memory ? "out of memory" : error.what());
}

bool Notices::expire() {
    const bool is_old = current_ && current_->tone == Tone::success &&
                        std::chrono::steady_clock::now() - posted_ > std::chrono::seconds(8);
    if (is_old)
        clear();
    return is_old;
}

} // namespace isomarch::viewer
