#pragma once

#include "engine/jobs/timing.hpp"
#include "viewer/model/scene/scene.hpp"

#include <isomarch/surface.hpp>

namespace isomarch::viewer {

struct SweepPoint {
    Method method = Method::scan;
    Int3 size{};
    jobs::Spread time{};
    SurfaceStatus mesh{};

    int resolution() const;
};

/// The time of a full extraction against resolution, from coarse to fine.
struct Sweep {
    std::string device{};
    std::vector<SweepPoint> points{};

    std::string csv() const;
};

/// Samples GLSL anew for each resolution, and takes every nth sample of a volume. Leaves out what
/// is beyond the device. Waits for the GPU.
Sweep run_sweep(const Context& context, const Document& document, const SurfaceChoice& choice,
                const Progress& progress);

} // namespace isomarch::viewer
