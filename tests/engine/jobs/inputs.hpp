#pragma once

#include "tests/engine/io/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace isomarch::test {

/// Stores a volume's samples in a raw file whose name describes them.
inline Path save_raw(const Folder& folder, const Volume& volume) {
    return folder.write(
        fmt::format("volume_{}_{}.raw", fmt::join(volume.grid().size, "x"),
                    name(volume.info().type)),
        {reinterpret_cast<const char*>(volume.bytes().data()), volume.bytes().size()});
}

} // namespace isomarch::test
