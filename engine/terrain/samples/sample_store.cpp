#include "engine/terrain/samples/sample_store.hpp"

#include "compute/base/pieces.hpp"
#include "engine/terrain/samples/copy_samples.comp.hpp"

#include <isomarch/error.hpp>

#include <algorithm>

namespace isomarch::terrain {
namespace {

/// Drivers reset a GPU that stays busy for a few seconds, and a user's function may be slow.
constexpr std::size_t most_fills_per_dispatch = 32;
/// Their list has its room from the start, so that no change of samples fails halfway.
constexpr std::size_t most_pieces_per_dispatch = 512;

SamplePiece make_piece(const Block& samples, ivec3 texel, ivec3 place, std::size_t number = 0) {
    return {texel, uint(samples.count()), samples.size(), uint(samples.level), place, uint(number)};
}

} // namespace

SampleStore::SampleStore(gpu::Device& device, Fill fill, Aprons aprons, std::size_t capacity)
    : device_(device), fill_(std::move(fill)), aprons_(aprons),
      copy_pass_(gpu::compute_program(device, "copy_samples", shaders::copy_samples_comp)),
      atlas_(make_atlas(capacity)),
      pieces_(device, "sample pieces", most_pieces_per_dispatch * sizeof(SamplePiece)),
      no_differences_(device, "no differences", sizeof(uint)) {}

Block SampleStore::stored_samples(const ChunkKey& chunk) const {
    return aprons_ == Aprons::kept ? padded_samples(chunk) : owned_samples(chunk);
}

Atlas SampleStore::make_atlas(std::size_t capacity) const {
    Atlas atlas(device_, stored_samples({}).size());
    atlas.reserve(capacity);
    return atlas;
}

void SampleStore::pin(std::span<const ChunkKey> chunks) {
    hold(chunks);
    for (const ChunkKey& chunk : chunks)
        held_.at(chunk).pinned = true;
}

void SampleStore::unpin(const ChunkKey& chunk) {
    if (const auto found = held_.find(chunk); found != held_.end()) {
        found->second.pinned = false;
        release_if_unused(chunk);
    }
}

ivec3 SampleStore::texel_of(const ChunkKey& chunk, ivec3 sample) const {
    return atlas_.first_texel(held_.at(chunk).slot) + (sample - stored_samples(chunk).first);
}

void SampleStore::edit(gpu::Commands& commands, const gpu::Program& pass,
                       std::span<const Block> blocks) {
    std::vector<ChunkKey> owners;
    for (const Block& samples : blocks)
        std::ranges::copy(chunks_owning(samples), std::back_inserter(owners));
    hold(owners);
    ++edit_count_;
    for (const ChunkKey& chunk : owners) {
        held_.at(chunk).edited = true;
        unreviewed_[chunk] = edit_count_;
    }

    std::vector<SamplePiece> pieces;
    for (std::size_t number = 0; number < blocks.size(); ++number)
        for (const Block& samples = blocks[number]; const ChunkKey& chunk : chunks_seeing(samples))
            if (const Block part = samples.clipped_to(stored_samples(chunk));
                part.count() > 0 && held_.contains(chunk))
                pieces.push_back(make_piece(part, texel_of(chunk, part.first),
                                            part.first - samples.first, number));
    run(commands, pass, atlas_.texture(), pieces);
}

SamplePiece SampleStore::piece_from(const ChunkKey& owner, const Gathering& to) const {
    const Block part = to.samples.clipped_to(owned_samples(owner));
    return make_piece(part, to.texel + (part.first - to.samples.first),
                      texel_of(owner, part.first));
}

void SampleStore::gather(std::span<const Gathering> gatherings, const gpu::Texture& texture) {
    std::vector<SamplePiece> fills;
    std::vector<SamplePiece> edits;
    for (const Gathering& each : gatherings) {
        fills.push_back(make_piece(each.samples, each.texel, each.samples.first));
        if (held_.empty())
            continue;
        for (const ChunkKey& owner : chunks_owning(each.samples))
            if (const auto found = held_.find(owner); found != held_.end() && found->second.edited)
                edits.push_back(piece_from(owner, each));
    }
    fill(texture, fills);
    if (!edits.empty())
        copy(atlas_.texture(), texture, edits);
}

void SampleStore::copy_out(const Block& samples, const gpu::Texture& texture) {
    std::vector<Gathering> gatherings;
    for (const ChunkKey& chunk : chunks_owning(samples)) {
        const Block part = samples.clipped_to(owned_samples(chunk));
        gatherings.push_back({part, part.first - samples.first});
    }
    gather(gatherings, texture);
}

void SampleStore::copy_in(const Block& samples, const gpu::Texture& texture,
                          bool holds_differences) {
    hold(chunks_owning(samples)); // Now, since that may use the pass too.
    const auto commands = device_.record();
    commands->bind_image(piece_source_unit, texture);
    copy_pass_.set("copies_differences", uint(holds_differences));
    edit(*commands, copy_pass_, {&samples, 1});
}

bool SampleStore::revert(const ChunkKey& chunk) {
    const auto found = held_.find(chunk);
    if (found == held_.end() || !found->second.edited)
        return false;
    found->second.edited = false;
    if (aprons_ == Aprons::kept) {
        initialise({&chunk, 1});
        std::vector<SamplePiece> aprons;
        for (const ChunkKey& neighbour : chunks_seeing(owned_samples(chunk)))
            if (const Block samples = padded_samples(neighbour);
                neighbour != chunk && held_.contains(neighbour))
                aprons.push_back(piece_from(chunk, {samples, texel_of(neighbour, samples.first)}));
        copy(atlas_.texture(), atlas_.texture(), aprons);
    }
    settle(chunk, false);
    return true;
}

void SampleStore::clear(std::size_t capacity) {
    atlas_ = make_atlas(capacity);
    held_.clear();
    unreviewed_.clear();
}

std::vector<ChunkKey> SampleStore::edited_chunks() const {
    std::vector<ChunkKey> chunks;
    for (const auto& [chunk, held] : held_)
        if (held.edited)
            chunks.push_back(chunk);
    return chunks;
}

void SampleStore::list_differences(std::span<const ChunkKey> chunks,
                                   const gpu::BufferRange& words) {
    std::vector<SamplePiece> pieces;
    for (const ChunkKey& chunk : chunks) {
        const Block samples = owned_samples(chunk);
        pieces.push_back(
            make_piece(samples, texel_of(chunk, samples.first), samples.first, pieces.size()));
    }
    fill(atlas_.texture(), pieces, words);
}

void SampleStore::settle(const ChunkKey& chunk, bool is_edited) {
    unreviewed_.erase(chunk);
    held_.at(chunk).edited = is_edited;
    release_if_unused(chunk);
}

void SampleStore::hold(std::span<const ChunkKey> chunks) {
    std::vector<ChunkKey> missing;
    std::ranges::copy_if(chunks, std::back_inserter(missing),
                         [&](const ChunkKey& chunk) { return !held_.contains(chunk); });
    if (missing.empty())
        return;
    atlas_.reserve(missing.size());
    for (const ChunkKey& chunk : missing)
        held_[chunk].slot = atlas_.take();
    try {
        initialise(missing);
    } catch (const Error&) {
        for (const ChunkKey& chunk : missing)
            release_if_unused(chunk);
        throw;
    }
}

void SampleStore::release_if_unused(const ChunkKey& chunk) {
    if (const Held held = held_.at(chunk); !held.pinned && !held.edited) {
        atlas_.give_back(held.slot);
        held_.erase(chunk);
    }
}

void SampleStore::initialise(std::span<const ChunkKey> chunks) {
    std::vector<Gathering> gatherings;
    for (const ChunkKey& chunk : chunks) {
        const Block samples = stored_samples(chunk);
        gatherings.push_back({samples, texel_of(chunk, samples.first)});
    }
    gather(gatherings, atlas_.texture());
}

void SampleStore::fill(const gpu::Texture& texture, std::span<const SamplePiece> pieces,
                       const gpu::BufferRange& differences) {
    const auto commands = device_.record();
    const bool compares = differences.size > 0;
    fill_.program->set("isomarch_compares", uint(compares));
    commands->provide({{"IsomarchDifferences", compares ? differences : no_differences_.whole()}});
    const std::size_t most = most_fills_per_dispatch * (device_.limits.flush_drains ? 8 : 1);
    while (!pieces.empty()) {
        fill_.loop_guard.begin(*commands);
        const std::size_t count = std::min(pieces.size(), most);
        run(*commands, *fill_.program, texture, pieces.first(count));
        fill_.loop_guard.end(*commands);
        pieces = pieces.subspan(count);
        if (count == most)
            commands->flush();
    }
    if (compares)
        commands->barrier(gpu::Use::storage | gpu::Use::buffer_transfer);
}

void SampleStore::copy(const gpu::Texture& source, const gpu::Texture& destination,
                       std::span<const SamplePiece> pieces) {
    const auto commands = device_.record();
    commands->bind_image(piece_source_unit, source);
    copy_pass_.set("copies_differences", 0U);
    run(*commands, copy_pass_, destination, pieces);
}

void SampleStore::run(gpu::Commands& commands, const gpu::Program& pass,
                      const gpu::Texture& destination, std::span<const SamplePiece> pieces) {
    commands.bind_image(piece_destination_unit, destination);
    // Earlier passes may still be reading or writing these texels.
    commands.barrier(gpu::Use::image);
    while (!pieces.empty()) {
        const auto some = pieces.first(std::min(pieces.size(), most_pieces_per_dispatch));
        const uint largest = std::ranges::max(some, {}, &SamplePiece::count).count;
        commands.provide({{"IsomarchPieces", pieces_.set(std::as_bytes(some))}});
        commands.dispatch(pass, {pieces_covering(largest, piece_group_size), some.size(), 1});
        pieces = pieces.subspan(some.size());
    }
    commands.barrier(gpu::Use::sampling | gpu::Use::texture_transfer);
}

} // namespace isomarch::terrain
