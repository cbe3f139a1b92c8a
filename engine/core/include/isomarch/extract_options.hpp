#pragma once

#include <isomarch/volume.hpp>

#include <optional>

namespace isomarch {

/// When an extraction's mesh must be ready.
enum class ExtractMode {
    /// Before the call returns. It waits for the GPU's counts, and grows the buffers to fit.
    exact,
    /// The call never waits, and allocates GPU memory only to grow. If the mesh outgrows its
    /// buffers, the previous mesh stays, and a later call grows them.
    per_frame,
};

/// What a sample that is NaN means.
enum class Missing {
    /// It is outside, so a wall stands between it and its neighbours that are inside.
    outside,
    /// Nothing is known there, as in a fused depth scan. A cell with such a corner is left out, and
    /// the mesh is open along it.
    skip,
};

/// Which surface to extract.
struct ExtractOptions {
    /// In the samples' own values, after slope and intercept.
    double level = 0;
    /// If empty, the side that the field or volume names.
    std::optional<Side> inside{};
    /// Closes the mesh half a step beyond the grid's outer samples.
    bool cap = false;
    /// Meshes only the cells between these samples. Regions that share a layer of samples meet in
    /// identical positions and normals. `cap` closes only the grid's own border.
    std::optional<Region> region{};
    ExtractMode mode = ExtractMode::exact;
    Missing missing = Missing::outside;
};

} // namespace isomarch
