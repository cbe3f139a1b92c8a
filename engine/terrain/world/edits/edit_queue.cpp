#include "engine/terrain/world/edits/edit_queue.hpp"

#include <algorithm>

namespace isomarch::terrain {

EditQueue::EditQueue(Editor& editor, Review& review, Archive& archive, Pager& pager, Loader& loader,
                     const ChunkMeshes& meshes)
    : editor_(editor), review_(review), archive_(archive), pager_(pager), loader_(loader),
      meshes_(meshes) {
    pager.on_review = std::bind_front(&History::note_result, &history_);
}

void EditQueue::update(bool may_edit) {
    for (; !measuring_.empty() && measuring_.front().second.has_arrived(); measuring_.pop_front()) {
        RemovedVolume& volume = removed_.emplace_back(RemovedVolume{measuring_.front().first});
        for (int material = 0; const uint parts : measuring_.front().second.get<uint>()) {
            if (parts > 0)
                volume.by_material[material] = parts / double{parts_per_cell};
            ++material;
        }
    }

    waits_for_batch_ = false;
    may_edit_ = may_edit;
    try {
        while (!calls_.empty() && std::visit([&](auto& call) { return run(call); }, calls_.front()))
            calls_.pop_front();
    } catch (const Error& error) {
        if (error.code() != ErrorCode::too_large)
            calls_.pop_front(); // It would throw in every update.
        throw;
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

bool EditQueue::begin_change(std::span<const ChunkKey> pages, std::span<const ChunkKey> changed) {
    if (!may_edit_)
        return false;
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

bool EditQueue::edit(std::span<const Block> blocks, const std::function<void()>& change) {
    std::vector<ChunkKey> pages;
    for (const Block& samples : blocks)
        std::ranges::copy(chunks_owning(samples), std::back_inserter(pages));
    for (const ChunkKey& page : pages)
        if (const Error* const damage = pager_.damage_of(page)) {
            archive_.report(Error(damage->code(),
                                  std::string("an edit was left out, since ") + damage->what()));
            return true;
        }
    ChunkSet dependents = dependents_of(blocks);
    if (!begin_change(pages, loader_.meshes_among(dependents)))
        return false;
    history_.note_edit(pages, std::bind_front(&Pager::stored_form, &pager_), std::move(dependents));
    change();
    return true;
}

bool EditQueue::run(Stroke& stroke) {
    std::vector<Block> reaches(stroke.levels.size());
    std::ranges::transform(stroke.levels, reaches.begin(), &PlacedBrush::reach);
    return edit(reaches, [&] {
        editor_.apply(stroke.levels, stroke.options);
        if (stroke.options.measures)
            measuring_.emplace_back(stroke.number, editor_.removed());
    });
}

bool EditQueue::run(Write& write) {
    return edit({&write.samples, 1}, [&] { editor_.write(write.samples, write.words.data()); });
}

bool EditQueue::run(Checkpoint /*checkpoint*/) {
    if (!review_.is_done())
        return false;
    history_.checkpoint();
    return true;
}

bool EditQueue::run(History::Way way) {
    const History::Step* const step = history_.next(way);
    if (!step)
        return true;
    if (!review_.is_done())
        return false;
    // Only the pages that a mesh will read need be on the GPU.
    const std::vector<ChunkKey> changed = loader_.meshes_among(step->dependents);
    ChunkSet seen;
    for (const ChunkKey& mesh : changed)
        for (const ChunkKey& chunk : sources_of(mesh))
            if (step->pages.contains(chunk))
                seen.insert(chunk);
    if (std::ranges::any_of(step->pages,
                            [&](const auto& page) {
                                return pager_.is_arriving(page.first) && !seen.contains(page.first);
                            }) ||
        !begin_change(std::vector(seen.begin(), seen.end()), changed))
        return false;
    for (const auto& [page, versions] : step->pages)
        pager_.replace(page, way == History::Way::back ? versions.before : versions.after);
    history_.pass(way);
    return true;
}

bool EditQueue::run(Save& save) {
    if (!review_.is_done())
        return false;
    archive_.save(save.other, [this, changes = changes_] {
        saved_changes_ = changes;
        ++saves_;
    });
    return true;
}

} // namespace isomarch::terrain
