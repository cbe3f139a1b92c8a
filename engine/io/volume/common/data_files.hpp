#pragma once

#include "engine/io/volume/common/array.hpp"

namespace isomarch::io {

/// Opens the array of a detached header, whose `value` names one file, or is `LIST` with the names
/// on the lines from `list_offset` on, or is a pattern such as `slice%03d.raw 1 40 1`.
Source open_data_files(const VolumeInfo& info, std::vector<Axis> axes, const Path& header,
                       std::string_view value, std::uint64_t list_offset,
                       const std::function<Storage(const Path&, std::uint64_t size)>& storage_in,
                       const ReadOptions& options);

} // namespace isomarch::io
