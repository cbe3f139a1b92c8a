#pragma once

#include <isomarch/labels.hpp>

#include "engine/core/volume_parts.hpp"

namespace isomarch {

/// The labels that the whole volume has.
std::vector<Label> labels(const VolumeParts& parts);

} // namespace isomarch
