#pragma once

#include <cstdlib>

namespace isomarch::test {

/// Whether the tests on Vulkan run under the validation layer.
inline bool is_validated() {
    return std::getenv("ISOMARCH_TEST_UNVALIDATED") == nullptr;
}

} // namespace isomarch::test
