#include "engine/terrain/world/picture.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

/// Of the pool. The rest is for a step's new meshes and for edits.
constexpr double full_share = 0.85;
constexpr double roomy_share = 0.6;
constexpr double coarsening = 1.12;
/// In samples.
constexpr double least_move = 4;
constexpr std::size_t largest_step = 256;
constexpr std::size_t chunks_per_update = 256;
constexpr std::size_t all_chunks = ~std::size_t{0};

} // namespace

void Picture::follow(std::vector<Wish::View> views) {
    wish_.views = std::move(views);
    needs_plan_ = needs_plan_ || distance_between(wish_.views, planned_views_) >= least_move;
}

void Picture::reconsider() {
    coarsened_views_.clear();
    needs_plan_ = true;
}

bool Picture::is_full() const {
    return pool_.share_taken() > full_share && !tree_.is_empty();
}

void Picture::coarsen() {
    wish_.coarseness = std::min(wish_.coarseness * coarsening, 1e6);
    coarsened_views_ = wish_.views;
    needs_plan_ = true;
}

void Picture::plan() {
    if (!retired_.empty() || !touched_.empty()) {
        release_retired(chunks_per_update);
        load_changes(std::max(chunks_per_update, 2 * meshes_.loads_per_update()));
        return;
    }
    // After a step has ended for want of room, the next update tells whether there still is none.
    if (std::exchange(is_short_of_room_, false) || step_ || (!needs_plan_ && !is_full()))
        return;
    const Octree::Step step =
        tree_.start_step(wish_, step_size_, pool_.share_taken() <= full_share);
    planned_views_ = wish_.views;
    needs_plan_ = !step.is_complete || is_full();
    if (is_full() && step.merges == 0) {
        coarsen();
    } else if (step.is_complete && step.splits < 8 && wish_.coarseness > 1 &&
               pool_.share_taken() < roomy_share &&
               distance_between(wish_.views, coarsened_views_) >= chunk_size) {
        wish_.coarseness = std::max(wish_.coarseness / coarsening, 1.0);
        needs_plan_ = true;
    }
    makes_room_ = false;
    if (start_step(step) && touched_.size() <= chunks_per_update)
        load_changes(all_chunks);
}

bool Picture::start_step(const Octree::Step& step) {
    if (step.merges + step.splits == 0)
        return false;
    step_ = step;
    touched_ = tree_.touched();
    return true;
}

void Picture::load_changes(std::size_t most) {
    for (; most > 0 && !touched_.empty(); --most) {
        const ChunkKey chunk = touched_.extract(touched_.begin()).value();
        const auto found = shown_.find(chunk);
        const Change change{chunk, tree_.seams_of(chunk)};
        if (found == shown_.end() ? !change.seams : change.seams == found->second)
            continue;
        changes_.push_back(change);
        if (const auto mesh = change.mesh())
            loader_.acquire(*mesh);
    }
}

void Picture::release_retired(std::size_t most) {
    for (; most > 0 && !retired_.empty(); --most, retired_.pop_back())
        loader_.release(retired_.back());
}

void Picture::show_if_ready() {
    if (!step_ || !touched_.empty())
        return;
    for (; ready_changes_ < changes_.size(); ++ready_changes_)
        if (const auto mesh = changes_[ready_changes_].mesh();
            mesh && !(makes_room_ ? meshes_.has_mesh(*mesh) : meshes_.is_in_step(*mesh)))
            return;

    if (!step_->is_complete)
        step_size_ = std::min(2 * step_size_, largest_step);
    for (const auto& [chunk, seams] : std::exchange(changes_, {})) {
        if (const auto old = shown_.extract(chunk))
            retired_.push_back({chunk.index, chunk.level, old.mapped()});
        if (seams)
            shown_.emplace(chunk, *seams);
    }
    if (makes_room_ || is_full())
        release_retired(all_chunks);
    tree_.keep_step();
    ++revision_;
    needs_plan_ = needs_plan_ || is_full() || wish_.coarseness > 1;
    ready_changes_ = 0;
    step_.reset();
}

void Picture::give_up_step() {
    for (const Change& change : std::exchange(changes_, {}))
        if (const auto mesh = change.mesh())
            loader_.release(*mesh);
    touched_.clear();
    tree_.take_step_back();
    ready_changes_ = 0;
    step_.reset();
    needs_plan_ = true;
}

bool Picture::start_making_room() {
    constexpr int most_tries = 8;
    makes_room_ = true;
    const std::vector<ChunkKey> outdated = meshes_.outdated();
    const double coarseness = wish_.coarseness;
    for (int tries = 0; tries < most_tries; ++tries, coarsen())
        if (start_step(tree_.start_merges(wish_, step_size_, outdated))) {
            load_changes(all_chunks);
            return true;
        }
    wish_.coarseness = coarseness;
    return false;
}

bool Picture::yield_room() {
    if (!retired_.empty()) {
        release_retired(all_chunks);
        is_short_of_room_ = true;
        return true;
    }
    if (!step_ && tree_.is_empty())
        return false;
    const bool step_lacks_room = std::ranges::any_of(changes_, [&](const Change& change) {
        const auto mesh = change.mesh();
        return mesh && meshes_.lacks_room(*mesh);
    });
    if (is_making_room() && !step_lacks_room && !meshes_.refusal())
        return true;

    const Octree::Step step = step_.value_or(Octree::Step{});
    give_up_step();
    if (const std::size_t size = std::max(step.merges, step.splits);
        step_lacks_room && size > 1 && step_size_ > 1) {
        step_size_ = std::max<std::size_t>(std::min(size, step_size_) / 4, 1);
    } else if (step_lacks_room && step.splits > 0) {
        coarsen();
    } else if (step_lacks_room || meshes_.refusal() ||
               (step.merges + step.splits == 0 && !meshes_.close_gaps() && !start_making_room())) {
        coarsen();
        clear();
    }
    is_short_of_room_ = true;
    return true;
}

void Picture::clear() {
    for (const auto& [chunk, seams] : std::exchange(shown_, {}))
        loader_.release({chunk.index, chunk.level, seams});
    tree_.clear();
    ++revision_;
}

} // namespace isomarch::terrain
