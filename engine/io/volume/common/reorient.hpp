#pragma once

#include "engine/io/volume/common/source.hpp"

namespace isomarch::io {

/// Applies the options that override a file's own geometry: `axes`, `spacing` and `flip`.
Source reoriented(Source source, const ReadOptions& options);

} // namespace isomarch::io
