#include <isomarch/world_file.hpp>

#include "compute/base/fail.hpp"
#include "engine/io/world/sqlite_storage.hpp"

namespace isomarch {

std::shared_ptr<WorldStorage> open_world_file(const std::filesystem::path& path) {
#if ISOMARCH_WITH_WORLD
    return io::open_sqlite_storage(path);
#else
    fail(ErrorCode::unsupported, "{}: this build has no world files, which need SQLite",
         path.string());
#endif
}

} // namespace isomarch
