#pragma once

#include <cstdlib>

namespace isomarch::test {

/// The rounds of a long test. A sanitizer finds a fault in the round that has it, and takes several
/// times as long over each.
inline int soak_rounds(int usual) {
    return std::getenv("ISOMARCH_SANITIZED") ? usual / 10 : usual;
}

} // namespace isomarch::test
