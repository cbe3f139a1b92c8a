#include "viewer/application.hpp"

#include <cstdio>
#include <exception>

int main(int count, char** words) try {
    const auto parsed = isomarch::viewer::parse_arguments(count, words);
    if (const int* const status = std::get_if<int>(&parsed))
        return *status;
    isomarch::viewer::run(std::get<isomarch::viewer::Arguments>(parsed));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "isomarch-viewer: %s\n", error.what());
    return 1;
}
