#include "viewer/model/compare/comparison.hpp"

#include "compute/base/large_vector.hpp"
#include "engine/extract/surface_state.hpp"

#include <algorithm>
#include <utility>

namespace isomarch::viewer {
namespace {

constexpr std::size_t least_runs = 5;
/// Timestamps between passes slow a run, so only some runs have them, and those give no total.
constexpr int runs_per_breakdown = 6;

bool has_figures(const Contender& contender) {
    return contender.is_too_large() || (contender.spread() && !contender.live.passes().empty());
}

void run(Contender& contender, const Scene& scene) {
    const bool is_due = ++contender.runs % runs_per_breakdown == 0;
    jobs::forget_earlier_extractions(scene.field());
    contender.live.extract(scene, is_due || contender.live.passes().empty());
}

} // namespace

std::optional<jobs::Spread> Contender::spread() const {
    if (times.size() < least_runs || is_too_large())
        return std::nullopt;
    const auto count = std::ptrdiff_t(std::clamp(runs_since_change, least_runs, times.size()));
    return jobs::spread_of({times.end() - count, times.end()});
}

Comparison::Comparison(const Context& context) {
    for (const Method method : all_methods)
        contenders_.emplace_back(context, method);
}

void Comparison::show(int side, Method method) {
    if (pair[1 - side] == method)
        pair[1 - side] = pair[side];
    pair[side] = method;
}

void Comparison::update(const Scene& scene, bool may_repeat) {
    const bool has_changed = std::exchange(revision_, scene.revision()) != scene.revision();
    for (Contender& contender : contenders_) {
        if (const std::optional<double> time = contender.live.poll()) {
            contender.times.push_back(*time);
            ++contender.runs_since_change;
        }
        if (contender.times.size() > history_length)
            contender.times.pop_front();
        if (has_changed)
            contender.runs_since_change = 0;
    }

    if (cell && cell->grid != scene.field().grid())
        close_cell();
    if (cell && !wanted_cell_ && searched_ != std::pair(scene.revision(), pair))
        request_cell(cell->cell.origin);
    const auto is_ready = [&](int side) {
        return !shown(side).live.is_behind(scene) && !shown(side).live.is_waiting();
    };
    if (is_ready(0) && is_ready(1))
        start_readbacks(scene);

    ++round_;
    for (Contender& contender : contenders_) {
        // The pair runs in every frame, and the others take turns.
        const bool is_shown = std::ranges::count(pair, contender.method()) > 0;
        const bool has_turn = is_shown || !has_figures(contender) ||
                              round_ % contenders_.size() == std::size_t(contender.method());
        const bool repeats = may_repeat && !paused && !wants_check_ && !wanted_cell_ &&
                             !contender.live.is_waiting() && !contender.is_too_large();
        if (contender.live.is_behind(scene) ? has_turn || !has_changed : has_turn && repeats)
            run(contender, scene);
    }
}

void Comparison::start_readbacks(const Scene& scene) {
    if (std::exchange(wants_check_, false)) {
        checked_ = {scene.revision(), pair};
        readbacks_.clear();
        for (const int side : {0, 1})
            readbacks_.push_back(shown(side).live.surface().read_async());
    }
    if (shown(0).is_too_large() || shown(1).is_too_large())
        close_cell();
    if (const std::optional which = std::exchange(wanted_cell_, std::nullopt)) {
        // As they lie in the buffers, where `read_async` would merge the copies of a vertex.
        const auto copy = [&](int side) {
            return detail::Access::state(shown(side).live.surface()).copy_mesh();
        };
        searched_ = {scene.revision(), pair};
        cell_search_ = {pair, scene.field().grid(), *which, {copy(0), copy(1)}};
    }
}

void Comparison::close_cell() {
    cell.reset();
    wanted_cell_.reset();
    cell_search_.reset();
    awaits_cell_ = false;
}

bool Comparison::is_behind(const Scene& scene) const {
    return std::ranges::any_of(contenders_, [&](const Contender& contender) {
        return contender.live.is_behind(scene) || contender.live.is_waiting();
    });
}

bool Comparison::is_measured() const {
    return std::ranges::all_of(contenders_, has_figures);
}

std::function<Verdict()> Comparison::take_check() {
    if (readbacks_.empty() || !std::ranges::all_of(readbacks_, &Pending<Mesh>::ready))
        return {};
    const std::vector<Pending<Mesh>> arrived = std::exchange(readbacks_, {});
    return [verdict = checked_, left = arrived[0].get(), right = arrived[1].get()] {
        return Verdict{verdict.revision, verdict.pair, left.triangles.size(),
                       jobs::compare_triangles(left, right)};
    };
}

std::function<std::optional<OpenCell>()> Comparison::take_cell_search() {
    const auto has_arrived = [](const MeshCopy& copy) { return copy.contents.has_arrived(); };
    if (!cell_search_ || !std::ranges::all_of(cell_search_->copies, has_arrived))
        return {};
    const CellSearch search = *cell_search_;
    cell_search_.reset();
    awaits_cell_ = true;
    std::array<GridMesh, 2> meshes;
    for (const int side : {0, 1})
        meshes[side] = {large_copy_of(search.copies[side].vertices()),
                        large_copy_of(search.copies[side].triangles())};
    return [methods = search.pair, grid = search.grid, which = search.which,
            meshes = std::move(meshes)]() -> std::optional<OpenCell> {
        const Affine& to_world = grid.to_world;
        const Sight* const sight = std::get_if<Sight>(&which);
        const std::optional<Int3> origin =
            sight ? cell_in_sight(meshes[0], to_world, *sight) : std::get<Int3>(which);
        if (!origin)
            return std::nullopt;
        return OpenCell{methods, grid, open_cell(meshes, to_world, *origin)};
    };
}

void Comparison::end_cell_search(const std::optional<OpenCell>& found) {
    if (std::exchange(awaits_cell_, false))
        cell = found;
}

} // namespace isomarch::viewer
