#include "tests/fuzz/harness.hpp"

#include <isomarch/error.hpp>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>
#include <utility>

namespace isomarch::fuzz {
namespace {

namespace fs = std::filesystem;

struct Scratch {
    fs::path path =
        fs::temp_directory_path() / ("isomarch-fuzz-" + std::to_string(std::random_device{}()));
    bool is_used = false;

    Scratch() { require(create_directory(path), "the temporary folder is new"); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        remove_all(path, ignored);
    }

    void clear() {
        if (std::exchange(is_used, false))
            for (const fs::path& file : fs::directory_iterator(path))
                remove(file);
    }
};

Scratch& scratch() {
    static Scratch instance;
    return instance;
}

} // namespace

void require(bool holds, std::string_view promise) {
    if (holds)
        return;
    std::cerr << "It is not so that " << promise << ".\n";
    std::abort();
}

const fs::path& folder() {
    return scratch().path;
}

fs::path write(std::string_view name, std::string_view bytes) {
    scratch().is_used = true;
    std::ofstream(folder() / name, std::ios::binary) << bytes;
    return folder() / name;
}

} // namespace isomarch::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    isomarch::fuzz::scratch().clear();
    try {
        isomarch::fuzz::try_input({reinterpret_cast<const char*>(data), size});
    } catch (const isomarch::Error& error) {
        isomarch::fuzz::require(*error.what() != '\0', "an error says why");
    }
    return 0;
}
