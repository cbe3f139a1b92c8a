#pragma once

#include "compute/gpu/timeline.hpp"
#include "viewer/model/scene/scene.hpp"
#include "viewer/model/view/canvas.hpp"

namespace isomarch::viewer {

/// A surface that follows a scene, and knows how long that takes. No call waits for the GPU.
class LiveSurface {
public:
    LiveSurface(const Context& context, Method method);

    /// Takes in the GPU's reports. Returns the time of an extraction that has now ended, if that
    /// was timed as a whole and its mesh fitted.
    std::optional<double> poll();
    /// `by_pass` times each pass instead of the whole.
    void extract(const Scene& scene, bool by_pass = false);

    /// Whether it takes another extraction to show the scene.
    bool is_behind(const Scene& scene) const;
    bool is_waiting() const { return is_timing_ || status_.state == SurfaceState::pending; }

    const Surface& surface() const { return surface_; }
    const SurfaceStatus& status() const { return status_; }
    const std::vector<gpu::PassTime>& passes() const { return passes_; }
    Subject subject() const { return {surface_.buffers(), surface_.grid(), stamp_}; }

private:
    Context context_;
    Surface surface_;
    SurfaceStatus status_;
    std::uint64_t revision_ = 0;
    std::uint64_t stamp_ = 0;

    gpu::Timeline timeline_;
    bool is_timing_ = false;
    bool is_by_pass_ = false;
    /// Compiling and allocating are in the time of an extraction that does either.
    bool is_warm_ = false;
    std::vector<gpu::PassTime> passes_;
};

} // namespace isomarch::viewer
