#pragma once

#include <cstdint>
#include <string>

// Numbers as people read them.

namespace isomarch::viewer {

/// 1,234,567
std::string grouped(std::uint64_t count);
/// 0.123 ms, 12.3 ms or 1234 ms
std::string milliseconds(double time);
/// 12 KiB, 12.3 MiB or 1.2 GiB
std::string byte_size(std::uint64_t bytes);

/// The greatest of 1, 2 or 5 times a power of ten that is at most `limit`.
double round_number_below(double limit);
/// `value`, without the digits that stand for less than `precision`.
double rounded_to(double value, double precision);

} // namespace isomarch::viewer
