#include "viewer/model/live_surface.hpp"

namespace isomarch::viewer {

LiveSurface::LiveSurface(const Context& context, Method method)
    : context_(context), surface_(context, {.method = method}), timeline_(gpu::device_of(context)) {
}

std::optional<double> LiveSurface::poll() {
    const bool has_time = is_timing_ && timeline_.ready();
    status_ = surface_.status();
    if (!has_time)
        return std::nullopt;
    is_timing_ = false;
    if (!is_warm_ || status_.state == SurfaceState::over_capacity ||
        status_.state == SurfaceState::too_large)
        return std::nullopt;
    if (!is_by_pass_)
        return timeline_.total_milliseconds();
    passes_ = timeline_.passes();
    return std::nullopt;
}

void LiveSurface::extract(const Scene& scene, bool by_pass) {
    // Noted first, so that an extraction that throws is not tried again in every frame.
    revision_ = scene.revision();
    stamp_ = gpu::device_of(context_).unique_number();
    const SurfaceStatus before = status_;
    const auto work = [&] { status_ = surface_.extract(scene.field(), scene.choice.options()); };
    if (is_timing_) {
        work();
        scene.paint(surface_);
        return;
    }
    if (by_pass)
        timeline_.record_passes(work);
    else
        timeline_.record(work);
    is_timing_ = true;
    is_by_pass_ = by_pass;
    is_warm_ =
        before.mesh_bytes == status_.mesh_bytes && before.working_bytes == status_.working_bytes;
    scene.paint(surface_);
}

bool LiveSurface::is_behind(const Scene& scene) const {
    return revision_ != scene.revision() || status_.state == SurfaceState::over_capacity;
}

} // namespace isomarch::viewer
