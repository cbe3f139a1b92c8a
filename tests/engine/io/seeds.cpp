#include "tests/engine/io/seeds.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

namespace isomarch::test {
namespace {

std::string packed(const Path& file) {
    constexpr std::size_t max_size = 4096;
    if (!is_regular_file(file) || file_size(file) > max_size)
        return {};
    return fmt::format("<file>{}\n{}", file.filename().string(), read_file(file));
}

char packed(const ReadOptions& options) {
    const auto bits = [](std::optional<int> choice) { return choice.value_or(-1) + 1; };
    return char(bits(options.series) | bits(options.frame) << 2 | bits(options.channel) << 4 |
                (options.spacing ? 1 << 7 : 0));
}

} // namespace

void keep_as_seed(const Path& path, const ReadOptions& options) {
    const char* const seeds = std::getenv("ISOMARCH_FUZZ_SEEDS");
    if (!seeds)
        return;
    const auto save = [&](const std::string& seed) {
        std::ofstream(Path(seeds) / std::to_string(std::hash<std::string>{}(seed)),
                      std::ios::binary)
            << seed;
    };
    const bool is_folder = is_directory(path);
    std::string seed = packed(options) + (is_folder ? "<file>\n" : packed(path));
    save(seed);
    for (const Path& file :
         std::filesystem::directory_iterator(is_folder ? path : path.parent_path()))
        if (file != path)
            seed += packed(file);
    save(seed);
}

} // namespace isomarch::test
