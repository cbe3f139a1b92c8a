#pragma once

#include "engine/io/volume/array.hpp"

namespace isomarch::io {

struct Part {
    Path file;
    Source source;
};

/// Joins at least one part along z, in the place of the first. Throws if they differ in width,
/// height or type. Parts that are scaled differently become 64-bit floats.
Source stack(std::vector<Part> parts);

/// A box of a source as values, after slope and intercept.
std::vector<double> read_values(const Source& source, const Region& box);

/// Opens the array of a detached header, whose `value` names one file, or is `LIST` with the names
/// on the lines from `list_offset` on, or is a pattern such as `slice%03d.raw 1 40 1`.
Source open_data_files(const VolumeInfo& info, std::vector<Axis> axes, const Path& header,
                       std::string_view value, std::uint64_t list_offset,
                       const std::function<Storage(const Path&, std::uint64_t size)>& storage_in,
                       const ReadOptions& options);

} // namespace isomarch::io
