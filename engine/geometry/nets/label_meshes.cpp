#include <isomarch/label_meshes.hpp>

#include "engine/core/distinct.hpp"
#include "engine/core/mesh/world_space.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/validate.hpp"
#include "engine/core/volume/volume_source.hpp"
#include "engine/geometry/finish/finish_walls.hpp"
#include "engine/geometry/mesh/normals.hpp"
#include "engine/geometry/mesh/topology.hpp"
#include "engine/geometry/nets/net_builder.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/volume/label_parts.hpp"

#include <set>

namespace isomarch {
namespace {

/// In grid space, counted from one sample before the first.
void build_walls(const VolumeSource& source, std::span<const LabelValue> labels,
                 const Progress& progress, Mesh& mesh, Walls& walls) {
    const auto [width, height, depth] = source.info.grid.size;
    const std::size_t row = width + std::size_t{2};
    std::vector<std::uint32_t> lower(row * (height + 2));
    std::vector<std::uint32_t> upper = lower;
    nets::NetBuilder builder(mesh, walls, width + 2, height + 2);
    for (const Region& slab : slabs_to_read(source.info)) {
        const Volume samples = read_box(source, slab);
        for (int z = 0; z < slab.size[2]; ++z) {
            report(progress, "meshing labels", double(slab.origin[2] + z) / depth);
            number_labels(samples.crop({{0, 0, z}, {width, height, 1}}), labels,
                          std::span(upper).subspan(row + 1), row);
            builder.add_layer(lower, upper);
            std::swap(lower, upper);
        }
    }
    std::ranges::fill(upper, background);
    builder.add_layer(lower, upper);
    drop_unused_vertices(mesh);
}

void move_to_world(Mesh& mesh, const Affine& to_world) {
    const WorldSpace world(to_world);
    for (Double3& position : mesh.positions)
        position = world.position(to_glm(position) - 1.0);
    if (to_world.determinant() < 0)
        for (Triangle& triangle : mesh.triangles)
            std::swap(triangle[1], triangle[2]);
    mesh.vertex_gap = world.vertex_gap();
}

std::vector<std::size_t> neighbours_of(std::uint32_t part, const PartPicker& picker,
                                       const Walls& walls) {
    std::set<std::size_t> others;
    std::uint32_t last = background;
    for (const std::uint32_t index : picker.triangles_of(part)) {
        const auto [inside, outside] = walls.sides[index];
        if (const std::uint32_t other = inside == part ? outside : inside;
            std::exchange(last, other) != other && other != background)
            others.insert(other - 1);
    }
    return {others.begin(), others.end()};
}

} // namespace

LabelMeshes mesh_labels(const VolumeSource& source, std::vector<LabelValue> labels,
                        const FinishOptions& finishing) {
    validate(source.info);
    finish({}, finishing); // Refuses bad options before the work.
    if (finishing.hollow > 0)
        fail(ErrorCode::invalid_argument,
             "labels that share their walls cannot be hollowed; leave out `FinishOptions::hollow`");
    labels = distinct(std::move(labels));

    const Affine& to_world = source.info.grid.to_world;
    Mesh mesh;
    Walls walls{{}, std::uint32_t(labels.size() + 1), glm::dmat3(to_glm(to_world))};
    build_walls(source, labels, finishing.progress, mesh, walls);
    move_to_world(mesh, to_world);

    const auto [stopped_short, deviation] = finish_walls(mesh, walls, finishing);
    LabelMeshes meshes{{}, stopped_short, deviation};
    PartPicker picker(mesh, walls);
    for (std::uint32_t part = 1; part < walls.part_count; ++part)
        meshes.parts.push_back(
            {labels[part - 1], picker.mesh_of(part), neighbours_of(part, picker, walls)});
    for_each_index(meshes.parts.size(), {finishing.progress, "finding normals"},
                   [&](std::size_t index) {
                       Mesh& part = meshes.parts[index].mesh;
                       part.normals = vertex_normals(part);
                   });
    return meshes;
}

} // namespace isomarch
