#pragma once

#include "engine/terrain/layout.hpp"

#include <isomarch/terrain.hpp>

#include <glm/mat3x3.hpp>

#include <span>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// The geometry of the grid. Each level of detail has a grid of its own, with twice the step of the
// one below and the same origin. A terrain has only level 0.

namespace isomarch::terrain {

using glm::dvec3;

inline constexpr int chunk_size = Terrain::chunk_size;
/// A chunk's cells end on the next chunk's first samples, and normals look one further each way.
inline constexpr int apron_before = 1;
inline constexpr int padded_size = apron_before + chunk_size + 2;

inline constexpr std::size_t samples_per_chunk = std::size_t{chunk_size} * chunk_size * chunk_size;

struct ChunkKey {
    ivec3 index{0};
    int level = 0;
    /// Tells a world's meshes of one chunk apart; see world/seams/layout.glsl.
    uint seams = 0;

    int step() const { return 1 << level; }
    /// In the finest grid.
    ivec3 origin() const { return index * (chunk_size * step()); }
    int edge() const { return chunk_size * step(); }
    bool operator==(const ChunkKey&) const = default;
};

struct ChunkHash {
    std::size_t operator()(const ChunkKey& chunk) const noexcept {
        std::size_t hash = chunk.seams << 8 | uint(chunk.level);
        for (const int coordinate : {chunk.index.z, chunk.index.y, chunk.index.x})
            hash = hash * 0x9e3779b1 + std::size_t(coordinate);
        return hash;
    }
};

template <typename T>
using ChunkMap = std::unordered_map<ChunkKey, T, ChunkHash>;
using ChunkSet = std::unordered_set<ChunkKey, ChunkHash>;

/// The samples, or chunks, from `first` to just before `end`.
struct Block {
    ivec3 first;
    ivec3 end;
    int level = 0;

    ivec3 size() const { return end - first; }
    double count() const;
    Block clipped_to(const Block& other) const;
    std::vector<ivec3> members() const;
    /// Of a block of chunks.
    std::vector<ChunkKey> keys() const;
};

/// What a box of samples of this size takes.
std::size_t float_bytes(ivec3 size);

ivec3 chunk_holding(ivec3 sample);
Block owned_samples(const ChunkKey& chunk);
/// With the apron: all that the chunk's mesh depends on.
Block padded_samples(const ChunkKey& chunk);
std::vector<ChunkKey> chunks_owning(const Block& samples);
/// Those with any of the samples among their padded ones.
std::vector<ChunkKey> chunks_seeing(const Block& samples);

/// These throw if they are given something beyond the grid, or too large for one edit or copy.
ivec3 checked_chunk(const Int3& chunk);
ivec3 sample_below(dvec3 grid_point, std::string_view what);
Block checked_block(dvec3 first, dvec3 end, std::string_view what);

Block checked_block(const Region& region);
void check_spacing(float spacing);

/// From a point of the finest grid to the nearest of a chunk.
double distance_to(const ChunkKey& chunk, dvec3 point);
Bounds bounds_of(const ChunkKey& chunk, double spacing);
GridPoint locate(const Double3& point, double spacing);

/// In order, and each once.
std::vector<Int3> indices_of(std::span<const ChunkKey> chunks);

/// For positions relative to the sample `zero`.
Affine grid_to_world(double spacing, ivec3 zero);

/// A rotation whose last column is a direction of unit length.
glm::dmat3 frame_along(dvec3 direction);
Axes axes_of(const glm::dmat3& rotation);

} // namespace isomarch::terrain
