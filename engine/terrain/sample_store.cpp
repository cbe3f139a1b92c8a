#include "engine/terrain/sample_store.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/pieces.hpp"
#include "engine/field/shader_parameters.hpp"
#include "engine/terrain/copy_samples.comp.hpp"
#include "engine/terrain/fill.comp.hpp"

#include <algorithm>

namespace isomarch::terrain {
namespace {

/// Drivers reset a GPU that stays busy for a few seconds, and a user's function may be slow.
constexpr std::size_t most_fills_per_dispatch = 32;
/// Their list has its room from the start, so that no change of samples fails halfway.
constexpr std::size_t most_pieces_per_dispatch = 512;

UserGlsl fill_code(const TerrainOptions& options) {
    if (options.fill.empty())
        return {"fill", formatted("float fill(ivec3 origin, vec3 local) {{ return float({}); }}",
                                  distance_band)};
    if (options.fill.find("fill") == std::string::npos)
        fail(ErrorCode::shader,
             "the terrain's fill does not define float fill(ivec3 chunk_origin, vec3 local)");
    return {"fill", options.fill};
}

std::unique_ptr<gpu::Program> compile_fill(gpu::Device& device, const TerrainOptions& options,
                                           const LoopGuard& guard) {
    // An apron is filled as its owner would be, so the two agree whatever the function does.
    const std::string bridge =
        formatted("float isomarch_fill(ivec3 isomarch_p) {{ return float(fill(isomarch_p & ~{0}, "
                  "vec3(isomarch_p & {0}))); }}",
                  chunk_size - 1);
    const UserGlsl code = fill_code(options);
    auto program = code.compile(device, "fill", shaders::fill_comp, guard.defines(), bridge,
                                "It must define float fill(ivec3 origin, vec3 local).");
    if (program->storage_blocks().size() > 1 + guard.block_count())
        fail(
            ErrorCode::unsupported,
            "the terrain's fill reads a buffer, and none comes with it; use write_samples instead");
    ShaderParameters parameters(*program, code);
    for (const ShaderParameter& parameter : options.parameters)
        parameters.set(parameter.name, parameter.value);
    return program;
}

SamplePiece make_piece(const Block& samples, ivec3 texel, ivec3 place) {
    return {texel, uint(samples.count()), samples.size(), 0, place, 0};
}

} // namespace

SampleStore::SampleStore(gpu::Device& device, const TerrainOptions& options)
    : device_(device), loop_guard_(device, fill_code(options)),
      fill_(compile_fill(device, options, loop_guard_)), atlas_(device),
      pieces_(device, "sample pieces", most_pieces_per_dispatch * sizeof(SamplePiece)) {
    atlas_.reserve(options.chunk_capacity);
    copy_pass(); // Compiled now, rather than in the middle of a game.
}

void SampleStore::pin(std::span<const ivec3> chunks) {
    hold(chunks);
    for (const ivec3 chunk : chunks)
        held_.at(chunk).pinned = true;
}

void SampleStore::unpin(ivec3 chunk) {
    if (const auto found = held_.find(chunk); found != held_.end()) {
        found->second.pinned = false;
        release_if_unused(chunk);
    }
}

ivec3 SampleStore::texel_of(ivec3 chunk, ivec3 sample) const {
    return atlas_.first_texel(slot_of(chunk)) + (sample - padded_samples(chunk).first);
}

void SampleStore::edit(gpu::Commands& commands, const gpu::Program& pass, const Block& samples) {
    const std::vector<ivec3> owners = chunks_owning(samples);
    hold(owners);
    for (const ivec3 chunk : owners)
        held_.at(chunk).edited = true;

    std::vector<SamplePiece> pieces;
    for (const ivec3 chunk : chunks_seeing(samples))
        if (held_.contains(chunk)) {
            const Block part = samples.clipped_to(padded_samples(chunk));
            pieces.push_back(
                make_piece(part, texel_of(chunk, part.first), part.first - samples.first));
        }
    run(commands, pass, atlas_.texture(), pieces);
}

void SampleStore::copy_out(const Block& samples, const gpu::Texture& texture) {
    const std::vector<ivec3> owners = chunks_owning(samples);
    hold(owners);
    std::vector<SamplePiece> pieces;
    for (const ivec3 chunk : owners) {
        const Block part = samples.clipped_to(owned_samples(chunk));
        pieces.push_back(make_piece(part, part.first - samples.first, texel_of(chunk, part.first)));
    }
    copy(atlas_.texture(), texture, pieces);
    for (const ivec3 chunk : owners)
        release_if_unused(chunk);
}

void SampleStore::copy_in(const Block& samples, const gpu::Texture& texture) {
    const auto commands = device_.record();
    commands->bind_image(piece_source_unit, texture);
    edit(*commands, copy_pass(), samples);
}

bool SampleStore::revert(ivec3 chunk) {
    const auto found = held_.find(chunk);
    if (found == held_.end() || !found->second.edited)
        return false;
    found->second.edited = false;
    initialise({&chunk, 1});
    std::vector<SamplePiece> aprons;
    for (const ivec3 neighbour : chunks_seeing(owned_samples(chunk)))
        if (neighbour != chunk && held_.contains(neighbour))
            aprons.push_back(apron_piece(chunk, neighbour));
    copy(atlas_.texture(), atlas_.texture(), aprons);
    release_if_unused(chunk);
    return true;
}

std::vector<ivec3> SampleStore::edited_chunks() const {
    std::vector<ivec3> chunks;
    for (const auto& [chunk, held] : held_)
        if (held.edited)
            chunks.push_back(chunk);
    return chunks;
}

void SampleStore::hold(std::span<const ivec3> chunks) {
    std::vector<ivec3> missing;
    std::ranges::copy_if(chunks, std::back_inserter(missing),
                         [&](ivec3 chunk) { return !held_.contains(chunk); });
    atlas_.reserve(missing.size());
    for (const ivec3 chunk : missing)
        held_[chunk].slot = atlas_.take();
    try {
        initialise(missing);
    } catch (const Error&) {
        for (const ivec3 chunk : missing)
            release_if_unused(chunk);
        throw;
    }
}

void SampleStore::release_if_unused(ivec3 chunk) {
    if (const Held held = held_.at(chunk); !held.pinned && !held.edited) {
        atlas_.give_back(held.slot);
        held_.erase(chunk);
    }
}

void SampleStore::initialise(std::span<const ivec3> chunks) {
    std::vector<SamplePiece> fills;
    std::vector<SamplePiece> aprons;
    for (const ivec3 chunk : chunks) {
        const Block samples = padded_samples(chunk);
        fills.push_back(make_piece(samples, texel_of(chunk, samples.first), samples.first));
        for (const ivec3 neighbour : chunks_owning(samples))
            if (const auto found = held_.find(neighbour);
                found != held_.end() && found->second.edited)
                aprons.push_back(apron_piece(neighbour, chunk));
    }

    if (fills.empty())
        return;
    const auto commands = device_.record();
    for (std::span rest(fills); !rest.empty();) {
        loop_guard_.begin(*commands);
        const std::size_t count = std::min(rest.size(), most_fills_per_dispatch);
        run(*commands, *fill_, atlas_.texture(), rest.first(count));
        loop_guard_.end(*commands);
        commands->flush();
        rest = rest.subspan(count);
    }
    copy(atlas_.texture(), atlas_.texture(), aprons);
}

SamplePiece SampleStore::apron_piece(ivec3 from, ivec3 to) const {
    const Block part = owned_samples(from).clipped_to(padded_samples(to));
    return make_piece(part, texel_of(to, part.first), texel_of(from, part.first));
}

const gpu::Program& SampleStore::copy_pass() const {
    return gpu::compute_program(device_, "copy_samples", shaders::copy_samples_comp);
}

void SampleStore::copy(const gpu::Texture& source, const gpu::Texture& destination,
                       std::span<const SamplePiece> pieces) {
    if (pieces.empty())
        return;
    const auto commands = device_.record();
    commands->bind_image(piece_source_unit, source);
    run(*commands, copy_pass(), destination, pieces);
}

void SampleStore::run(gpu::Commands& commands, const gpu::Program& pass,
                      const gpu::Texture& destination, std::span<const SamplePiece> pieces) {
    commands.bind_image(piece_destination_unit, destination);
    // Earlier passes may still be reading or writing these texels.
    commands.barrier(gpu::Use::image);
    while (!pieces.empty()) {
        const auto some = pieces.first(std::min(pieces.size(), most_pieces_per_dispatch));
        const uint largest = std::ranges::max(some, {}, &SamplePiece::count).count;
        commands.provide({{"SamplePieces", pieces_.set(std::as_bytes(some))}});
        commands.dispatch(pass, {pieces_covering(largest, piece_group_size), some.size(), 1});
        pieces = pieces.subspan(some.size());
    }
    commands.barrier(gpu::Use::sampling | gpu::Use::texture_transfer);
}

} // namespace isomarch::terrain
