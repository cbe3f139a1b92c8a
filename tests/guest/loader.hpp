#pragma once

#include <isomarch/context.hpp>

#include <cstddef>
#include <cstdint>

// What each host does through its own loader.
namespace isomarch::test {

bool load_host_functions(Context::Function (*get_proc_address)(const char*));
std::uint32_t read_word(unsigned buffer, std::size_t offset);

} // namespace isomarch::test
