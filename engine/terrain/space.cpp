#include "engine/terrain/space.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include <cmath>
#include <set>

namespace isomarch::terrain {
namespace {

/// Any two positions in the grid are then an `int` apart, aprons and all.
constexpr double farthest_sample = 1e9;
constexpr double most_chunks_at_once = 8192;

Block owners_of(const Block& samples) {
    return {chunk_holding(samples.first), chunk_holding(samples.end - 1) + 1, samples.level};
}

} // namespace

double Block::count() const {
    const dvec3 sides = glm::max(size(), 0);
    return sides.x * sides.y * sides.z;
}

Block Block::clipped_to(const Block& other) const {
    return {glm::max(first, other.first), glm::min(end, other.end), level};
}

std::vector<ivec3> Block::members() const {
    std::vector<ivec3> all;
    all.reserve(std::size_t(count()));
    for (int z = first.z; z < end.z; ++z)
        for (int y = first.y; y < end.y; ++y)
            for (int x = first.x; x < end.x; ++x)
                all.emplace_back(x, y, z);
    return all;
}

std::vector<ChunkKey> Block::keys() const {
    std::vector<ChunkKey> all;
    all.reserve(std::size_t(count()));
    for (const ivec3 index : members())
        all.push_back({index, level});
    return all;
}

std::size_t float_bytes(ivec3 size) {
    return std::size_t(size.x) * size.y * size.z * sizeof(float);
}

ivec3 chunk_holding(ivec3 sample) {
    return (sample & -chunk_size) / chunk_size;
}

Block owned_samples(const ChunkKey& chunk) {
    return {chunk.index * chunk_size, (chunk.index + 1) * chunk_size, chunk.level};
}

Block padded_samples(const ChunkKey& chunk) {
    const ivec3 first = chunk.index * chunk_size - apron_before;
    return {first, first + padded_size, chunk.level};
}

std::vector<ChunkKey> chunks_owning(const Block& samples) {
    return owners_of(samples).keys();
}

std::vector<ChunkKey> chunks_seeing(const Block& samples) {
    constexpr int apron_after = padded_size - chunk_size - apron_before;
    return chunks_owning({samples.first - apron_after, samples.end + apron_before, samples.level});
}

ivec3 checked_chunk(const Int3& chunk) {
    return chunk_holding(sample_below(dvec3(to_glm(chunk)) * double{chunk_size}, "the chunk"));
}

ivec3 sample_below(dvec3 grid_point, std::string_view what) {
    if (!glm::all(glm::lessThanEqual(glm::abs(grid_point), dvec3(farthest_sample))))
        fail(ErrorCode::invalid_argument,
             "{} is at ({}, {}, {}) in the grid, but a terrain ends {} samples from its origin",
             what, grid_point.x, grid_point.y, grid_point.z, farthest_sample);
    return glm::floor(grid_point);
}

Block checked_block(dvec3 first, dvec3 end, std::string_view what) {
    const Block block{sample_below(first, what), sample_below(end, what)};
    const ivec3 size = block.size();
    if (block.count() == 0)
        fail(ErrorCode::invalid_argument, "{} of {} x {} x {} holds no samples", what, size.x,
             size.y, size.z);
    if (const double chunks = owners_of(block).count(); chunks > most_chunks_at_once)
        fail(ErrorCode::too_large, "{} spans {} chunks; divide it into parts of at most {}", what,
             chunks, most_chunks_at_once);
    return block;
}

Block checked_block(const Region& region) {
    const dvec3 first = to_glm(region.origin);
    return checked_block(first, first + dvec3(to_glm(region.size)), "the region");
}

void check_spacing(float spacing) {
    if (!std::isnormal(spacing) || spacing < 0)
        fail(ErrorCode::invalid_argument, "a terrain's spacing must be positive and finite, not {}",
             spacing);
}

double distance_to(const ChunkKey& chunk, dvec3 point) {
    const dvec3 lower = chunk.origin();
    return glm::distance(point, glm::clamp(point, lower, lower + double(chunk.edge())));
}

Bounds bounds_of(const ChunkKey& chunk, double spacing) {
    return {to_array(dvec3(chunk.origin()) * spacing),
            to_array(dvec3(chunk.origin() + chunk.edge()) * spacing)};
}

GridPoint locate(const Double3& point, double spacing) {
    const dvec3 in_grid = to_glm(point) / spacing;
    const ivec3 sample = sample_below(in_grid, "the point");
    return {to_array(sample), to_array(vec3(in_grid - dvec3(sample)))};
}

std::vector<Int3> indices_of(std::span<const ChunkKey> chunks) {
    std::set<Int3> indices;
    for (const ChunkKey& chunk : chunks)
        indices.insert(to_array(chunk.index));
    return {indices.begin(), indices.end()};
}

Affine grid_to_world(double spacing, ivec3 zero) {
    return Affine::from_spacing({spacing, spacing, spacing}, to_array(dvec3(zero) * spacing));
}

glm::dmat3 frame_along(dvec3 direction) {
    const dvec3 other = glm::abs(direction.x) < 0.5 ? dvec3(1, 0, 0) : dvec3(0, 1, 0);
    const dvec3 across = glm::normalize(glm::cross(other, direction));
    return {across, glm::cross(direction, across), direction};
}

Axes axes_of(const glm::dmat3& rotation) {
    return {vec4(rotation[0], 0), vec4(rotation[1], 0), vec4(rotation[2], 0)};
}

} // namespace isomarch::terrain
