#include "engine/terrain/world/world_state.hpp"

#include "compute/base/fail.hpp"

namespace isomarch {

using namespace terrain;

World::State::State(Context owner, const WorldOptions& options)
    : context(std::move(owner)), device(gpu::device_of(context)), spacing(options.spacing),
      extent(options), budget(options.gpu_budget), archive(options.storage, identity_of(options)),
      samples(device, Fill(device, options.fill, options.parameters, options.resources, true),
              SampleStore::Aprons::none, budget.pages),
      editor(context, samples), review(device, samples, budget.reviews, 8),
      pager(samples, editor, review, archive, budget.pages, extent.top_level),
      workbench(device, samples, budget.batch),
      pool(device, MeshPool::Kind::world,
           budget.room_for_meshes(samples.atlas().bytes() + review.bytes() +
                                  workbench.most_bytes())),
      meshes(device, workbench, pool, options.loads_per_update), loader(meshes, pager),
      edits(editor, review, archive, pager, loader, meshes), picture(extent, loader, meshes, pool),
      colliders(extent, loader, meshes), draws(device, pool), rays(device, pool) {}

bool World::State::update(bool is_patient, std::span<const ChunkKey> wanted) {
    const auto in_one_batch = device.record();
    refusal_.reset();
    const auto unless_refused = [&](const auto& work) {
        try {
            work();
        } catch (const Error& error) {
            if (error.code() != ErrorCode::too_large)
                throw;
            refusal_ = error;
        }
    };
    unless_refused([&] { pager.begin_update(); });
    loader.hold_pages();
    unless_refused([&] { edits.update(!picture.is_making_room()); });
    const bool has_wanted = pager.want(wanted);

    if (!is_too_large_)
        picture.plan();
    loader.start_loads(edits.waits_for_batch() && !picture.is_making_room());
    const bool has_meshed = meshes.update();
    is_too_large_ = meshes.state() == TerrainState::too_large && !picture.yield_room();
    picture.show_if_ready();
    colliders.update(meshes.take_changed());
    list_draws(has_meshed);

    pager.end_update(is_patient && edits.waiting_count() == 0);
    if (wanted.empty() && edits.is_idle() && pager.is_idle() &&
        meshes.state() == TerrainState::current && loader.is_idle())
        shrink();
    return has_wanted;
}

void World::State::list_draws(bool has_meshed) {
    const std::pair now(picture.revision(), meshes.late_commands());
    const bool is_new = std::exchange(listed_, now) != now;
    if (is_new)
        draws.choose(picture.shown(), meshes);
    if (is_new || has_meshed)
        draws.refresh();
    has_changed_ = has_changed_ || is_new || has_meshed;
}

void World::State::shrink() {
    pager.shrink();
    if (editor.working_bytes() > budget.editing_bytes)
        editor.free_working_memory();
}

void World::State::wait() {
    if (const std::optional<Error> error = archive.take_error())
        throw Error(*error);
    if (refusal_)
        throw Error(*refusal_);
    if (const std::optional<Error>& refusal = meshes.refusal(); refusal && is_too_large_)
        throw Error(*refusal);
    if (is_too_large_)
        fail(ErrorCode::too_large,
             "the colliders need more than the {} MiB that the budget has for meshes",
             pool.bytes() >> 20);
    meshes.wait();
    review.wait();
    edits.wait();
    archive.wait();
}

TerrainState World::State::state() const {
    if (is_too_large_ || refusal_)
        return TerrainState::too_large;
    const bool is_idle = meshes.state() == TerrainState::current && loader.is_idle() &&
                         picture.is_settled() && edits.is_idle() && pager.is_idle() &&
                         archive.backlog() == 0 && colliders.pending_count() == 0;
    return is_idle ? TerrainState::current : TerrainState::pending;
}

WorldStatus World::State::take_status() {
    WorldStatus status{.state = state(),
                       .has_changed = std::exchange(has_changed_, false),
                       .chunks = draws.entries().size(),
                       .gpu_bytes = samples.atlas().bytes() + editor.working_bytes() +
                                    review.bytes() + workbench.working_bytes() + pool.bytes() +
                                    draws.bytes(),
                       .detail_share = 1 / picture.wish().coarseness,
                       .changed_colliders = colliders.take_changed(),
                       .pending_colliders = colliders.pending_count(),
                       .removed = edits.take_removed(),
                       .waiting_calls = edits.waiting_count(),
                       .can_undo = edits.history().can_go(History::Way::back),
                       .can_redo = edits.history().can_go(History::Way::forward),
                       .has_unsaved_edits = edits.has_unsaved_edits(),
                       .saves = edits.saves()};
    for (const DrawList::Entry* const entry : draws.entries()) {
        status.vertices += entry->second.drawn.x;
        status.triangles += entry->second.drawn.y;
    }
    for (RemovedVolume& removed : status.removed)
        for (auto& [material, volume] : removed.by_material)
            volume *= spacing * spacing * spacing;
    if (const std::optional<Error> error = archive.take_error())
        status.storage_error = error->what();
    return status;
}

MeshLayout World::State::culled(const Matrix4& world_to_clip) {
    return draws.culled(world_to_clip, spacing);
}

} // namespace isomarch
