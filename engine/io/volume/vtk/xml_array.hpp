#pragma once

#include "engine/io/volume/common/source.hpp"

namespace isomarch::io {

/// How one array of a VTK XML file is stored.
struct XmlArray {
    enum class Format { text, base64, raw };

    Format format = Format::text;
    SampleType type{};
    ByteOrder byte_order = ByteOrder::little;
    /// Of the counts that come before binary samples.
    SampleType count_type = SampleType::uint32;
    bool is_compressed = false;
    /// Where in the file it lies, and perhaps some bytes more.
    std::uint64_t offset = 0;
    std::uint64_t stored_size = 0;

    /// Throws if so few bytes could not hold an array of that size.
    void check_backing(std::uint64_t array_size) const;
    /// All of it, in native byte order. Throws unless it has that size.
    Bytes decode(const Path& file, std::uint64_t array_size) const;
};

} // namespace isomarch::io
