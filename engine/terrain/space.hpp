#pragma once

#include "engine/terrain/layout.hpp"

#include <isomarch/terrain.hpp>

#include <glm/mat3x3.hpp>

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// The geometry of a terrain's grid. A chunk goes by its index.

namespace isomarch::terrain {

using glm::dvec3;

inline constexpr int chunk_size = Terrain::chunk_size;
/// A chunk's cells end on the next chunk's first samples, and normals look one further each way.
inline constexpr int apron_before = 1;
inline constexpr int padded_size = apron_before + chunk_size + 2;

struct ChunkHash {
    std::size_t operator()(ivec3 chunk) const noexcept {
        constexpr std::size_t odd = 0x9e3779b1;
        return (std::size_t(chunk.z) * odd + std::size_t(chunk.y)) * odd + std::size_t(chunk.x);
    }
};

template <typename T>
using ChunkMap = std::unordered_map<ivec3, T, ChunkHash>;
using ChunkSet = std::unordered_set<ivec3, ChunkHash>;

/// The samples, or chunks, from `first` to just before `end`.
struct Block {
    ivec3 first;
    ivec3 end;

    ivec3 size() const { return end - first; }
    double count() const;
    Block clipped_to(const Block& other) const;
    std::vector<ivec3> members() const;
};

/// What a box of samples of this size takes.
std::size_t float_bytes(ivec3 size);

ivec3 chunk_holding(ivec3 sample);
Block owned_samples(ivec3 chunk);
/// With the apron: all that the chunk's mesh depends on.
Block padded_samples(ivec3 chunk);
std::vector<ivec3> chunks_owning(const Block& samples);
/// Those with any of the samples among their padded ones.
std::vector<ivec3> chunks_seeing(const Block& samples);

/// These throw if they are given something beyond the grid, or too large for one edit or copy.
ivec3 checked_chunk(const Int3& chunk);
ivec3 sample_below(dvec3 grid_point, std::string_view what);
Block checked_block(dvec3 first, dvec3 end, std::string_view what);

/// For positions relative to the sample `zero`.
Affine grid_to_world(double spacing, ivec3 zero);

/// A rotation whose last column is a direction of unit length.
glm::dmat3 frame_along(dvec3 direction);
Axes axes_of(const glm::dmat3& rotation);

} // namespace isomarch::terrain
