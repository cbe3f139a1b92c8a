#include "engine/terrain/world/edits/stored_form.hpp"
#include "tests/fuzz/harness.hpp"

#include <isomarch/world_file.hpp>

// An input is a world file, or else the bytes of one chunk, which in a file are behind a checksum.

namespace isomarch::fuzz {
namespace {

void try_chunk(std::span<const std::byte> bytes) {
    if (const auto differences = terrain::decode(bytes))
        require(terrain::decode(terrain::encode(*differences)) == differences,
                "a chunk is saved as it was read");
}

} // namespace

void try_input(std::string_view input) {
    if (!input.starts_with("SQLite")) {
        try_chunk(std::as_bytes(std::span(input)));
        return;
    }
    const std::shared_ptr<WorldStorage> file = open_world_file(write("a.isoworld", input));
    const WorldIdentity identity = file->identity().value_or(WorldIdentity{});
    for (const ChunkId& chunk : file->list())
        try_chunk(file->read(chunk));
    const std::vector<std::byte> bytes(8, std::byte{1});
    file->write({}, bytes);
    file->commit(identity);
    require(file->read({}) == bytes, "a file that takes a chunk gives it back");
}

} // namespace isomarch::fuzz
