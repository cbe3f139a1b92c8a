#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <map>
#include <string>

namespace isomarch::test {

/// Leaves something of the host's bound wherever the library might bind, and pixel transfers set up
/// as no one would expect. The objects last as long as the context.
void make_state_awkward();

/// The context's bindings and pixel-store state, by the number of the query and its index.
std::map<std::string, std::int64_t> state_of_context();

} // namespace isomarch::test
