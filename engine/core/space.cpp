#include <isomarch/space.hpp>

#include "engine/core/units.hpp"

#include <isomarch/volume.hpp>

namespace isomarch {

std::string_view name(Space space) {
    switch (space) {
    case Space::ras: return "RAS";
    case Space::lps: return "LPS";
    case Space::las: return "LAS";
    case Space::unknown: break;
    }
    return {};
}

Affine space_change(Space from, Space to) {
    Affine change;
    if (from != Space::unknown && to != Space::unknown)
        for (int axis = 0; axis < 3; ++axis)
            change.rows[axis][axis] = name(from)[axis] == name(to)[axis] ? 1 : -1;
    return change;
}

Affine world_change(const VolumeInfo& from, const VolumeInfo& to) {
    Affine change = space_change(from.space, to.space);
    for (int axis = 0; axis < 3; ++axis)
        change.rows[axis][axis] *= unit_factor(from.units, to.units).value_or(1);
    return change;
}

} // namespace isomarch
