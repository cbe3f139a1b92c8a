#pragma once

#include "engine/io/files/output_file.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <deque>
#include <future>
#include <string>
#include <thread>
#include <vector>

// What the formats that print each vertex and triangle share. A `put` returns the end of its text.

namespace isomarch::io {

inline constexpr std::size_t max_number_length = 32;
inline constexpr std::size_t max_line_length = 5 * max_number_length;

template <typename T>
char* put_number(char* at, T number) {
    return std::to_chars(at, at + max_number_length, number).ptr;
}

inline char* put_text(char* at, std::string_view text) {
    return std::ranges::copy(text, at).out;
}

/// Prints numbers rounded to a power of ten. Going through an integer is several times faster than
/// printing a double with a precision.
class Rounding {
public:
    /// Rounds to at most `max_step`, and not at all if that is zero.
    explicit Rounding(double max_step) {
        if (std::isnormal(max_step)) {
            decimals_ = int(std::ceil(-std::log10(max_step)));
            steps_per_unit_ = std::pow(10.0, decimals_);
        }
    }

    char* put(char* at, double number) const {
        const double steps = std::abs(number) * steps_per_unit_;
        if (!(steps < 1e14)) // The step is unknown, or nearly as fine as a double itself.
            return put_number(at, number);
        auto digits = std::llrint(steps);
        if (digits == 0)
            return put_number(at, 0);
        if (number < 0)
            *at++ = '-';
        int decimals = decimals_;
        for (; decimals != 0 && digits % 10 == 0; digits /= 10)
            --decimals;
        if (decimals < 0 || decimals > max_plain_decimals) {
            at = put_number(at, digits);
            *at++ = 'e';
            return put_number(at, -decimals);
        }
        return put_fixed(at, digits, decimals);
    }

private:
    static constexpr int max_plain_decimals = 9;

    static char* put_fixed(char* at, std::uint64_t digits, int decimals) {
        int places = 1;
        for (std::uint64_t power = 10; power <= digits; power *= 10)
            ++places;
        char* const end = at + std::max(places, decimals + 1) + (decimals != 0 ? 1 : 0);
        char* first = end;
        for (int place = 0; first != at; ++place, digits /= 10) {
            if (place == decimals && place != 0)
                *--first = '.';
            *--first = char('0' + digits % 10);
        }
        return end;
    }

    int decimals_ = 0;
    double steps_per_unit_ = HUGE_VAL;
};

/// Appends `count` lines, each of which `put(at, index)` prints. All cores format blocks of lines
/// while this thread writes the finished ones, in order.
template <typename Put>
void write_lines(OutputFile& file, std::size_t count, const Put& put) {
    constexpr std::size_t block_size = 1 << 14;
    const auto format = [&](std::size_t first, std::string* text) {
        const std::size_t end = std::min(first + block_size, count);
        text->resize((end - first) * max_line_length);
        char* at = text->data();
        for (std::size_t index = first; index < end; ++index) {
            at = put(at, index);
            *at++ = '\n';
        }
        return std::string_view(text->data(), at);
    };

    // Blocks take the buffers in turn; one is free again once its text is in the file.
    const bool is_small = count <= block_size;
    std::vector<std::string> buffers(is_small ? 1 : std::thread::hardware_concurrency() + 1);
    std::deque<std::future<std::string_view>> pending;
    for (std::size_t first = 0; first < count || !pending.empty();) {
        for (; first < count && pending.size() < buffers.size(); first += block_size)
            pending.push_back(std::async(is_small ? std::launch::deferred : std::launch::async,
                                         format, first,
                                         &buffers[first / block_size % buffers.size()]));
        file.append(pending.front().get());
        pending.pop_front();
    }
}

} // namespace isomarch::io
