#pragma once

#include <isomarch/world_file.hpp>

namespace isomarch::io {

/// The format is in docs/compatibility.md.
std::shared_ptr<WorldStorage> open_sqlite_storage(const std::filesystem::path& path);

} // namespace isomarch::io
