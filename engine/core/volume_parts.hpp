#pragma once

#include <isomarch/histogram.hpp>

#include <functional>

namespace isomarch {

using PartVisitor = std::function<void(const Volume& part, const Int3& origin)>;

/// Shows a visitor each sample of a volume once, in boxes that need not be in memory together.
using VolumeParts = std::function<void(const PartVisitor&)>;

/// The histogram that the whole volume has. It goes through the parts twice.
Histogram histogram(const VolumeParts& parts, int bin_count = 256);

} // namespace isomarch
