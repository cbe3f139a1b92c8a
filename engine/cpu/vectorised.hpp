#pragma once

#include <cstddef> // Defines __GLIBC__, whose loader does the choosing.

namespace isomarch::cpu {

/// Calls `loop`, compiled for each level of x86-64, in the version that suits this processor.
/// Elsewhere there is one version. Only inline code gains, and `loop` must not throw.
template <typename Loop>
#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__SANITIZE_THREAD__)
[[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#endif
void vectorised(const Loop& loop) noexcept {
    loop();
}

} // namespace isomarch::cpu
