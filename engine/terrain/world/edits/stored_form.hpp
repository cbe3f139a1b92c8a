#pragma once

#include "engine/terrain/space.hpp"

#include <isomarch/world.hpp>

#include <span>

// What a storage is given. Files hold it, so it never changes; see docs/compatibility.md.

namespace isomarch::terrain {

using Bytes = std::vector<std::byte>;

/// Of a chunk's differences from the fill. None give no bytes.
Bytes encode(std::span<const uint> differences);
/// Empty if the bytes are not of this form.
std::optional<std::vector<uint>> decode(std::span<const std::byte> bytes);

WorldIdentity identity_of(const WorldOptions& options);

} // namespace isomarch::terrain
