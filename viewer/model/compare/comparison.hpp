#pragma once

#include "engine/extract/mesh_copy.hpp"
#include "engine/jobs/compare.hpp"
#include "engine/jobs/timing.hpp"
#include "viewer/model/compare/cell.hpp"
#include "viewer/model/live_surface.hpp"

#include <array>
#include <deque>
#include <variant>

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

/// A cell that the user has asked about, and of which meshes.
struct OpenCell {
    std::array<Method, 2> pair{};
    Grid grid{};
    Cell cell{};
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

    /// These have the pair's meshes read back once they are up to date.
    void request_check() { wants_check_ = true; }
    using WhichCell = std::variant<Sight, Int3>;
    void request_cell(const WhichCell& which) { wanted_cell_ = which; }
    void close_cell();
    bool is_checking() const { return wants_check_ || !readbacks_.empty(); }
    bool is_reading_back() const { return is_checking() || wanted_cell_ || cell_search_; }
    /// Once the meshes are back: the rest of the check, which any thread may run.
    std::function<Verdict()> take_check();
    /// The same for a cell. It gives none if nothing is in sight.
    std::function<std::optional<OpenCell>()> take_cell_search();
    /// Takes what that has found, unless the cell has been closed meanwhile.
    void end_cell_search(const std::optional<OpenCell>& found);

    /// The methods on the left and on the right.
    std::array<Method, 2> pair{Method::scan_cell, Method::atomic};
    bool paused = false;
    bool colors_by_order = true;
    /// It is read again whenever the surface or the pair changes.
    std::optional<OpenCell> cell;

private:
    struct CellSearch {
        std::array<Method, 2> pair;
        Grid grid;
        WhichCell which;
        std::array<MeshCopy, 2> copies;
    };

    void start_readbacks(const Scene& scene);

    std::vector<Contender> contenders_;
    std::uint64_t revision_ = 0;
    std::size_t round_ = 0;

    bool wants_check_ = false;
    Verdict checked_;
    std::vector<Pending<Mesh>> readbacks_;
    std::optional<WhichCell> wanted_cell_;
    std::optional<CellSearch> cell_search_;
    bool awaits_cell_ = false;
    /// The revision and the pair that a cell was last looked for in.
    std::pair<std::uint64_t, std::array<Method, 2>> searched_{};
};

} // namespace isomarch::viewer
