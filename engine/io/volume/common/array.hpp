#pragma once

#include "engine/io/volume/common/layout.hpp"

// Most formats are a header before one array of samples. Their readers only describe that array.

namespace isomarch::io {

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

/// Opens the frame and channel that `options` choose, and fills in the grid's size. Throws if the
/// file is too short to back `axes`.
Source open_array(VolumeInfo info, const std::vector<Axis>& axes, const Storage& storage,
                  const ReadOptions& options);

/// Copies a box out of an array in memory.
Bytes gather(const Layout& layout, const Region& box, std::span<const std::byte> array);

} // namespace isomarch::io
