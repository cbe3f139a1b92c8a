#pragma once

#include "engine/io/volume/source.hpp"

// Most formats are a header before one array of samples. Their readers only describe that array.

namespace isomarch::io {

enum class Role { x, y, z, frame, channel };

struct Axis {
    Role role;
    std::int64_t length;
};

enum class Encoding { binary, text, deflate, bzip2 };

/// Where and how an array is stored.
struct Storage {
    Path file;
    /// Of the first sample, or of the compressed stream.
    std::uint64_t offset = 0;
    Encoding encoding = Encoding::binary;
    ByteOrder byte_order = ByteOrder::little;
    /// Decompressed bytes before the first sample.
    std::uint64_t skip = 0;

    /// For samples at `offset` in a file that may be gzipped as a whole.
    static Storage maybe_gzipped(const Path& file, std::uint64_t offset, ByteOrder byte_order);
};

/// The bytes that a whole array takes.
std::uint64_t byte_count(const std::vector<Axis>& axes, SampleType type);

/// Opens the frame and channel that `options` choose, and fills in the grid's size. `axes` run from
/// fastest to slowest; a missing one has length 1. Throws if the file is too short to back them.
Source open_array(VolumeInfo info, const std::vector<Axis>& axes, const Storage& storage,
                  const ReadOptions& options);

} // namespace isomarch::io
