#pragma once

#include <isomarch/world_storage.hpp>

#include <filesystem>
#include <memory>

namespace isomarch {

/// The storage for a World in one file, which is made if there is none. Only a save changes the
/// file, and whatever stops that leaves the one before. No other program can open it meanwhile.
///
/// It reads all of the file, and throws if that is damaged, of a later version or no world.
[[nodiscard]] std::shared_ptr<WorldStorage> open_world_file(const std::filesystem::path& path);

} // namespace isomarch
