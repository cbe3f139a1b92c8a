#pragma once

#include "engine/terrain/space.hpp"

#include <isomarch/world.hpp>

#include <span>

namespace isomarch::terrain {

/// The part of the finest grid that has chunks, and how many levels it has.
struct Extent {
    /// Throws if the options make no sense.
    explicit Extent(const WorldOptions& options);

    bool has(const ChunkKey& chunk) const;
    /// Those of its chunks at a level that lie in the cube about a ball. Throws beyond the grid.
    Block around(dvec3 center, double radius, int level) const;

    int top_level;
    dvec3 lower{-HUGE_VAL};
    dvec3 upper{HUGE_VAL};
};

/// The chunks that the viewpoints ask for, within what the budget allows.
struct Wish {
    /// A Viewpoint in the finest grid.
    struct View {
        dvec3 position;
        double distance;
        double detail;
    };

    /// Throws unless they make sense.
    static std::vector<View> views_of(std::span<const Viewpoint> viewpoints, double spacing,
                                      const Extent& extent);

    /// These are below 1 if a chunk is to be split, or is to be there at all, and less the nearer.
    double remoteness_for_split(const ChunkKey& chunk) const;
    double remoteness_for_root(const ChunkKey& chunk) const;

    std::vector<View> views;
    /// From 1 up. It first shortens each level's range, then drops levels, and last the rim.
    double coarseness = 1;
};

/// How far the furthest view has moved; infinite if they differ in another way.
double distance_between(std::span<const Wish::View> some, std::span<const Wish::View> others);

} // namespace isomarch::terrain
