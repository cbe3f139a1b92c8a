#include "tests/engine/terrain/world/drawn.hpp"

#include "engine/core/math.hpp"
#include "engine/terrain/world/world_state.hpp"
#include "tests/support/gpu.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

namespace isomarch::test {

WorldOptions small_world(const char* fill, int levels) {
    return {.fill = fill,
            .levels = levels,
            .within = Bounds{{-endless, -32, -endless}, {endless, 32, endless}},
            .gpu_budget = 64 << 20};
}

Drawn::Drawn(const World& world) {
    const MeshLayout layout = detail::Access::state(world).draws.all();
    const auto commands = contents<march::DrawCommand>(layout.commands.whole());
    const auto origins = contents<glm::ivec4>(layout.chunk_origins->whole());
    const gpu::Readback vertices = gpu::read_back(device(), layout.storage.vertices().whole());
    const gpu::Readback materials = gpu::read_back(device(), layout.storage.extras().whole());
    const gpu::Readback indices = gpu::read_back(device(), layout.storage.indices().whole());

    struct Copy {
        Double3 position;
        std::pair<Float3, std::uint64_t> rest;
        std::uint32_t number;
    };
    std::vector<Copy> copies;
    for (const march::DrawCommand& command : std::span(commands).first(layout.command_count)) {
        const glm::ivec4 origin = origins.at(command.base_instance);
        chunks_by_level[origin.w] += int(command.instance_count);
        const auto first = std::uint32_t(copies.size());
        const auto its_materials = materials.get<std::uint64_t>().subspan(command.base_vertex);
        for (const GridVertex& vertex :
             vertices.get<GridVertex>().subspan(command.base_vertex, command.vertex_count))
            copies.push_back({position_from({origin.x, origin.y, origin.z}, vertex),
                              {vertex.normal, its_materials[copies.size() - first]},
                              std::uint32_t(copies.size())});
        for (const auto& [a, b, c] :
             indices.get<Triangle>().subspan(command.first_index / 3, command.index_count / 3))
            triangles.push_back({first + a, first + b, first + c});
    }

    std::ranges::sort(copies, {}, &Copy::position);
    std::vector<std::uint32_t> welded(copies.size());
    for (std::size_t copy = 0; copy < copies.size(); ++copy) {
        if (copy > 0 && copies[copy].position == positions.back())
            copies_agree = copies_agree && copies[copy].rest == copies[copy - 1].rest;
        else
            positions.push_back(copies[copy].position);
        welded[copies[copy].number] = std::uint32_t(positions.size() - 1);
    }
    for (Triangle& triangle : triangles) {
        triangle = {welded.at(triangle[0]), welded.at(triangle[1]), welded.at(triangle[2])};
        std::ranges::rotate(triangle, std::ranges::min_element(triangle));
    }
    std::ranges::sort(triangles);
}

std::string Drawn::defect(const std::function<bool(const Double3&)>& is_rim) const {
    if (!copies_agree)
        return "two copies of a vertex differ in their normals or materials";
    // Around each vertex, where each triangle leads from one neighbour to the next.
    std::vector<std::vector<std::array<std::uint32_t, 2>>> fans(positions.size());
    for (const auto& [a, b, c] : triangles) {
        if (glm::cross(to_glm(positions[b]) - to_glm(positions[a]),
                       to_glm(positions[c]) - to_glm(positions[a])) == glm::dvec3(0))
            return fmt::format("a triangle at {} has no area", positions[a]);
        fans[a].push_back({b, c});
        fans[b].push_back({c, a});
        fans[c].push_back({a, b});
    }
    for (std::size_t vertex = 0; vertex < fans.size(); ++vertex) {
        const auto& fan = fans[vertex];
        const auto from = [](const auto& step) { return step[0]; };
        for (const auto& step : fan)
            if (std::ranges::count(fan, step[0], from) > 1)
                return fmt::format("an edge at {} is used twice in one direction",
                                   positions[vertex]);
        std::size_t steps = 0;
        auto step = fan.begin();
        for (; step != fan.end() && (steps == 0 || step != fan.begin()) && steps <= fan.size();
             ++steps)
            step = std::ranges::find(fan, (*step)[1], from);
        if ((fan.empty() || step != fan.begin() || steps != fan.size()) &&
            !is_rim(positions[vertex]))
            return fmt::format("the triangles at {} are not one closed fan", positions[vertex]);
    }
    return {};
}

std::function<bool(const Double3&)> rim_of(const World& world) {
    const auto& state = detail::Access::state(world);
    return [&state](const Double3& point) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::dvec3 beside =
                to_glm(point) +
                (glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5) / 4096.0;
            const glm::ivec3 sample = glm::floor(beside);
            if (!state.extent.has({terrain::chunk_holding(sample)}))
                return true;
            // Only a whole root may be missing.
            bool has_root = false;
            for (const auto& [chunk, seams] : state.picture.shown())
                has_root = has_root || (chunk.index >> (state.extent.top_level - chunk.level)) ==
                                           terrain::chunk_holding(sample >> state.extent.top_level);
            if (!has_root)
                return true;
        }
        return false;
    };
}

RayHit ground_at(World& world, double x, double z) {
    const Ray down{{x, 500, z}, {0, -1, 0}};
    return world.cast_rays({&down, 1}).get().at(0).value_or(RayHit{.position = {x, -endless, z}});
}

} // namespace isomarch::test
