#pragma once

#include <isomarch/labels.hpp>

#include "engine/core/volume/volume_parts.hpp"

namespace isomarch {

/// What to make of a volume with so few values that it could be either.
enum class FewValues { are_labels, may_be_scan };

/// The labels that the whole volume has.
std::vector<Label> labels(const VolumeParts& parts, FewValues few = FewValues::are_labels);

/// For each sample, its label's place in `wanted`, from 1, or else 0. `wanted` is in ascending
/// order.
void number_labels(const Volume& volume, std::span<const LabelValue> wanted,
                   std::span<std::uint32_t> numbers, std::size_t row_stride);

} // namespace isomarch
