#include <isomarch/world_file.hpp>

#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/io/world/sqlite_storage.hpp"

namespace isomarch {

std::shared_ptr<WorldStorage> open_world_file(const std::filesystem::path& path) {
#if ISOMARCH_WITH_WORLD
    return io::open_sqlite_storage(path);
#else
    fail(ErrorCode::unsupported, "{}: this build has no world files, which need SQLite",
         utf8(path));
#endif
}

} // namespace isomarch
