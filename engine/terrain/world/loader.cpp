#include "engine/terrain/world/loader.hpp"

#include "engine/terrain/world/workbench.hpp"

#include <algorithm>

namespace isomarch::terrain {

std::vector<ChunkKey> sources_of(const ChunkKey& mesh) {
    std::vector<ChunkKey> chunks = chunks_owning(padded_samples(mesh));
    if (mesh.seams != 0)
        std::ranges::copy(chunks_owning(coarse_samples(mesh)), std::back_inserter(chunks));
    return chunks;
}

ChunkSet dependents_of(std::span<const Block> blocks) {
    ChunkSet chunks;
    for (const Block& samples : blocks) {
        for (const ChunkKey& chunk : chunks_seeing(samples))
            chunks.insert(chunk);
        if (samples.level > 0)
            for (const ChunkKey& chunk : finer_chunks_seeing(samples))
                chunks.insert({chunk.index, chunk.level, 1});
    }
    return chunks;
}

void Loader::acquire(const ChunkKey& mesh, bool is_urgent) {
    users_[{mesh.index, mesh.level}].push_back(mesh.seams);
    (is_urgent ? urgent_ : waiting_).push_back(mesh);
}

void Loader::release(const ChunkKey& mesh) {
    const auto found = users_.find({mesh.index, mesh.level});
    std::vector<uint>& seams = found->second;
    seams.erase(std::ranges::find(seams, mesh.seams));
    if (std::ranges::count(seams, mesh.seams) == 0)
        meshes_.drop(mesh);
    if (seams.empty())
        users_.erase(found);
}

bool Loader::is_used(const ChunkKey& mesh) const {
    const auto found = users_.find({mesh.index, mesh.level});
    return found != users_.end() && std::ranges::count(found->second, mesh.seams) > 0;
}

std::vector<ChunkKey> Loader::meshes_among(const ChunkSet& dependents) const {
    ChunkSet loaded;
    for (const auto& [index, level, needs_seams] : dependents)
        if (const auto found = users_.find({index, level}); found != users_.end())
            for (const uint seams : found->second)
                if (seams >= needs_seams && meshes_.loaded().contains({index, level, seams}))
                    loaded.insert({index, level, seams});
    return {loaded.begin(), loaded.end()};
}

std::vector<ChunkKey> Loader::pages_of(const ChunkKey& mesh) const {
    std::vector<ChunkKey> pages;
    if (pager_.has_pages())
        std::ranges::copy_if(sources_of(mesh), std::back_inserter(pages),
                             std::bind_front(&Pager::is_page, &pager_));
    return pages;
}

void Loader::hold(const ChunkKey& mesh, std::vector<ChunkKey> pages) {
    if (!pages.empty())
        held_pages_[mesh] = std::move(pages);
}

void Loader::invalidate(std::span<const ChunkKey> changed) {
    for (const ChunkKey& mesh : changed) {
        meshes_.invalidate(mesh);
        hold(mesh, pages_of(mesh));
    }
}

void Loader::hold_pages() {
    std::erase_if(held_pages_, [&](const auto& entry) { return meshes_.is_at_rest(entry.first); });
    for (const auto& [mesh, pages] : held_pages_)
        pager_.want_for_now(pages);
}

void Loader::start_loads(bool only_urgent) {
    start_loads_of(urgent_);
    if (!only_urgent)
        start_loads_of(waiting_);
}

void Loader::start_loads_of(std::deque<ChunkKey>& meshes) {
    const std::size_t most = meshes_.loads_per_update();
    std::vector<ChunkKey> put_off;
    for (std::size_t started = 0;
         !meshes.empty() && started + put_off.size() < most && meshes_.loading_count() < 4 * most;
         meshes.pop_front()) {
        const ChunkKey& mesh = meshes.front();
        if (!is_used(mesh) || meshes_.loaded().contains(mesh))
            continue;
        std::vector<ChunkKey> pages = pages_of(mesh);
        if (!pages.empty() && pager_.is_crowded())
            break;
        if (pager_.want_for_now(pages)) {
            meshes_.load(mesh);
            hold(mesh, std::move(pages));
            ++started;
        } else {
            put_off.push_back(mesh);
        }
    }
    meshes.insert(meshes.begin(), put_off.begin(), put_off.end());
}

} // namespace isomarch::terrain
