#include "compute/base/system/platform.hpp"
#include "engine/options/messages.hpp"
#include "viewer/application.hpp"

#include <isomarch/error.hpp>

#include <cstdio>
#include <exception>

int main(int count, char** words) try {
    isomarch::platform::write_utf8_to_terminal();
    const auto parsed = isomarch::viewer::parse_arguments(count, words);
    if (const int* const status = std::get_if<int>(&parsed))
        return *status;
    isomarch::viewer::run(std::get<isomarch::viewer::Arguments>(parsed));
    return 0;
} catch (const std::exception& failure) {
    const auto* const error = dynamic_cast<const isomarch::Error*>(&failure);
    const bool is_lost = error != nullptr && error->code() == isomarch::ErrorCode::device_lost;
    std::fprintf(stderr, "isomarch-viewer: %s\n",
                 is_lost
                     ? "the graphics driver has reset, and the OpenGL context was lost. A shader "
                       "that runs for seconds can cause that. Start the viewer again."
                     : isomarch::flags::message_of(failure).c_str());
    return 1;
}
