#include "viewer/model/figures.hpp"

#include <fmt/format.h>

#include <cmath>

namespace isomarch::viewer {

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string milliseconds(double time) {
    const int decimals = int(time < 1) + int(time < 10) + int(time < 100);
    return fmt::format("{:.{}f} ms", time, decimals);
}

std::string byte_size(std::uint64_t bytes) {
    const double mebibytes = double(bytes) / (1 << 20);
    if (mebibytes < 1)
        return fmt::format("{} KiB", (bytes + 1023) / 1024);
    return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes)
                            : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

double round_number_below(double limit) {
    const double power = std::pow(10.0, std::floor(std::log10(limit)));
    for (const double digit : {5, 2})
        if (digit * power <= limit)
            return digit * power;
    return power;
}

double rounded_to(double value, double precision) {
    // A negative power of ten is inexact, so it would leave stray digits.
    const double exponent = std::floor(std::log10(precision));
    const double power = std::pow(10.0, std::abs(exponent));
    const double rounded =
        exponent < 0 ? std::round(value * power) / power : std::round(value / power) * power;
    return std::isfinite(rounded) ? rounded + 0.0 : value; // Adding zero turns -0 into 0.
}

} // namespace isomarch::viewer
