#pragma once

#include "engine/io/files/output_file.hpp"

#include <vector>

namespace isomarch::io {

struct ZipMember {
    const char* name;
    OutputFile* contents;
};

/// Packs spools into `archive`, which is empty.
void write_zip(OutputFile& archive, const std::vector<ZipMember>& members);

} // namespace isomarch::io
