#pragma once

#include <exception>
#include <string>

namespace isomarch::flags {

/// Where the library's message names one of its options, such as `ReadOptions::frame`, this has the
/// flag.
std::string with_flags(std::string message);

/// What a program says of a failure.
std::string message_of(const std::exception& failure);

/// Whether it is main memory that was lacking.
bool is_out_of_memory(const std::exception& failure);

} // namespace isomarch::flags
