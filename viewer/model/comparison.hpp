#pragma once

#include "engine/jobs/compare.hpp"
#include "engine/jobs/timing.hpp"
#include "viewer/model/live_surface.hpp"

#include <array>
#include <deque>

namespace isomarch::viewer {

/// One method's part in a comparison.
struct Contender {
    Contender(const Context& context, Method method) : live(context, method) {}

    Method method() const { return live.surface().method(); }
    bool is_too_large() const { return live.status().state == SurfaceState::too_large; }
    /// Of the runs since the scene last changed, or of the last few. Empty until there are enough.
    std::optional<jobs::Spread> spread() const;

    LiveSurface live;
    /// The milliseconds of the latest full extractions, oldest first.
    std::deque<double> times;
    std::size_t runs_since_change = 0;
    int runs = 0;
};

/// What a check found, and of which meshes.
struct Verdict {
    std::uint64_t revision = 0;
    std::array<Method, 2> pair{};
    std::size_t triangles = 0;
    jobs::MeshDifference difference{};
};

/// Runs all four methods on a scene, again and again. No call waits for the GPU.
class Comparison {
public:
    static constexpr std::size_t history_length = 120;

    explicit Comparison(const Context& context);

    /// In the order of `all_methods`.
    const std::vector<Contender>& contenders() const { return contenders_; }
    const Contender& shown(int side) const { return contenders_[std::size_t(pair[side])]; }

    /// Puts a method on one side, and swaps the sides if it is on the other.
    void show(int side, Method method);

    /// Brings every mesh up to date. If `may_repeat` and not paused, times unchanged ones again.
    void update(const Scene& scene, bool may_repeat);
    bool is_behind(const Scene& scene) const;
    /// Whether every method has its figures.
    bool is_measured() const;

    /// Has the pair's meshes read back once they are up to date.
    void request_check() { wants_check_ = true; }
    bool is_reading_back() const { return wants_check_ || !readbacks_.empty(); }
    /// Once the meshes are back: the rest of the check, which any thread may run.
    std::function<Verdict()> take_check();

    /// The methods on the left and on the right.
    std::array<Method, 2> pair{Method::scan_cell, Method::atomic};
    bool paused = false;
    bool colors_by_order = true;

private:
    std::vector<Contender> contenders_;
    std::uint64_t revision_ = 0;
    std::size_t round_ = 0;

    bool wants_check_ = false;
    Verdict checked_;
    std::vector<Pending<Mesh>> readbacks_;
};

} // namespace isomarch::viewer
