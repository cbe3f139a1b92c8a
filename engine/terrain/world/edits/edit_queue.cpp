#include "engine/terrain/world/edits/edit_queue.hpp"

#include <algorithm>

namespace isomarch::terrain {

void EditQueue::update() {
    for (; !measuring_.empty() && measuring_.front().second.has_arrived(); measuring_.pop_front()) {
        RemovedVolume& volume = removed_.emplace_back(RemovedVolume{measuring_.front().first});
        for (int material = 0; const uint parts : measuring_.front().second.get<uint>()) {
            if (parts > 0)
                volume.by_material[material] = parts / double{parts_per_cell};
            ++material;
        }
    }

    waits_for_batch_ = false;
    while (!calls_.empty()) {
        // It is taken off first, since one that throws would do so in every update.
        Call call = std::move(calls_.front());
        calls_.pop_front();
        if (!std::visit([&](auto& each) { return run(each); }, call)) {
            calls_.push_front(std::move(call));
            return;
        }
    }
}

void EditQueue::wait() const {
    if (!measuring_.empty())
        measuring_.back().second.wait();
}

bool EditQueue::has_unsaved_edits() const {
    return changes_ != saved_changes_ || std::ranges::any_of(calls_, [](const Call& call) {
               return !std::holds_alternative<Checkpoint>(call) &&
                      !std::holds_alternative<Save>(call);
           });
}

bool EditQueue::begin_change(std::span<const ChunkKey> pages, const ChunkSet& dependents) {
    const std::vector<ChunkKey> changed = loader_.meshes_among(dependents);
    bool has_pages = pager_.want(pages);
    std::size_t newly_dirty = 0;
    for (const ChunkKey& mesh : changed) {
        has_pages = pager_.want(loader_.pages_of(mesh)) && has_pages;
        newly_dirty += int(meshes_.is_at_rest(mesh));
    }
    waits_for_batch_ = !changed.empty() && meshes_.dirty_count() > 0 &&
                       meshes_.dirty_count() + newly_dirty > meshes_.batch_size();
    if (!has_pages || waits_for_batch_ || !pager_.open(pages))
        return false;
    loader_.invalidate(changed);
    ++changes_;
    return true;
}

bool EditQueue::begin_edit(std::span<const Block> blocks) {
    std::vector<ChunkKey> pages;
    for (const Block& samples : blocks)
        std::ranges::copy(chunks_owning(samples), std::back_inserter(pages));
    ChunkSet dependents = dependents_of(blocks);
    if (!begin_change(pages, dependents))
        return false;
    if (History::Step* const step = history_.step_for_edit()) {
        for (const ChunkKey& page : pages)
            if (step->pages.try_emplace(page, pager_.stored_form(page)).second)
                step->bytes += pager_.stored_form(page).size();
        step->dependents.merge(dependents);
        history_.trim();
    }
    return true;
}

bool EditQueue::run(Stroke& stroke) {
    std::vector<Block> reaches(stroke.levels.size());
    std::ranges::transform(stroke.levels, reaches.begin(), &PlacedBrush::reach);
    if (!begin_edit(reaches))
        return false;
    editor_.apply(stroke.levels, stroke.options);
    if (stroke.options.measures)
        measuring_.emplace_back(stroke.number, editor_.removed());
    return true;
}

bool EditQueue::run(Write& write) {
    if (!begin_edit({&write.samples, 1}))
        return false;
    editor_.write(write.samples, write.words.data());
    return true;
}

bool EditQueue::run(Checkpoint /*checkpoint*/) {
    if (!review_.is_done())
        return false;
    history_.checkpoint();
    return true;
}

bool EditQueue::run(History::Way way) {
    History::Step* const step = history_.next(way);
    if (!step)
        return true;
    std::vector<ChunkKey> pages;
    for (const auto& [page, bytes] : step->pages)
        pages.push_back(page);
    if (!review_.is_done() || !begin_change(pages, step->dependents))
        return false;
    step->bytes = 0;
    for (auto& [page, bytes] : step->pages) {
        pager_.replace(page, std::exchange(bytes, pager_.stored_form(page)));
        step->bytes += bytes.size();
    }
    history_.pass(way);
    return true;
}

bool EditQueue::run(Save& save) {
    if (!review_.is_done())
        return false;
    archive_.save(std::move(save.other), [this, changes = changes_] {
        saved_changes_ = changes;
        ++saves_;
    });
    return true;
}

} // namespace isomarch::terrain
