#pragma once

#include "engine/core/tiles/tiling.hpp"

#include <memory>

namespace isomarch {

std::unique_ptr<TileMesher> cpu_tile_mesher(VolumeSource source);

} // namespace isomarch
