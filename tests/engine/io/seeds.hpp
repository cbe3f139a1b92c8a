#pragma once

#include "tests/engine/io/files.hpp"

namespace isomarch::test {

/// If the variable ISOMARCH_FUZZ_SEEDS names a folder, saves a small volume there as input for
/// tests/fuzz/volume_fuzzer.cpp: once alone, and once with the files beside it.
void keep_as_seed(const Path& path, const ReadOptions& options);

} // namespace isomarch::test
