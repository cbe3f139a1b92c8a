#include "engine/bindings/c/convert.hpp"
#include "engine/core/validate.hpp"

#include <isomarch/check.hpp>
#include <isomarch/finish.hpp>
#include <isomarch/measure.hpp>

using namespace isomarch;
using namespace isomarch::c;

namespace {

struct AttributeArray {
    std::string_view name;
    int components;
    bool blends;
    const float* isomarch_mesh_arrays::* member;
};

constexpr auto attribute_arrays = std::to_array<AttributeArray>(
    {{value_attribute, 1, true, &isomarch_mesh_arrays::values},
     {color_attribute, 3, true, &isomarch_mesh_arrays::colors},
     {material_indices_attribute, 4, false, &isomarch_mesh_arrays::material_indices},
     {material_weights_attribute, 4, false, &isomarch_mesh_arrays::material_weights}});

template <typename Item, typename Number>
std::vector<Item> copy_of(const Number* numbers, std::size_t count, std::string_view name) {
    std::vector<Item> copy(count);
    if (count > 0)
        std::memcpy(copy.data(), &required(numbers, name), count * sizeof(Item));
    return copy;
}

template <typename Number, typename Item>
const Number* numbers_of(const std::vector<Item>& array) {
    return array.empty() ? nullptr : reinterpret_cast<const Number*>(array.data());
}

Mesh mesh_from(const isomarch_mesh_arrays& arrays) {
    const std::size_t count = arrays.vertex_count;
    Mesh mesh{.positions = copy_of<Double3>(arrays.positions, count, "positions"),
              .normals = copy_of<Float3>(arrays.normals, arrays.normals ? count : 0, "normals"),
              .triangles = copy_of<Triangle>(arrays.triangles, arrays.triangle_count, "triangles"),
              .vertex_gap = arrays.vertex_gap,
              .crease_angle = arrays.crease_angle};
    if (arrays.on_crease)
        mesh.on_crease.assign(arrays.on_crease, arrays.on_crease + count);
    for (const auto& [name, components, blends, member] : attribute_arrays)
        if (arrays.*member)
            mesh.set_attribute({std::string(name), components,
                                copy_of<float>(arrays.*member, count * components, name), blends});
    validate_indices(mesh);
    return mesh;
}

FinishOptions finish_options_from(const isomarch_finish_options& options) {
    FinishOptions ours{.fill_cavities = options.fill_cavities != 0,
                       .largest = options.largest != 0,
                       .min_size = options.min_size,
                       .smooth = options.smooth,
                       .simplify = or_default(options.simplify, 1),
                       .progress = from_c(options.progress),
                       .tolerance = options.tolerance,
                       .hollow = options.hollow};
    for (const isomarch_drain& drain : items(options.drains, options.drain_count, "drains"))
        ours.drains.push_back({triple(drain.place), drain.diameter});
    return ours;
}

} // namespace

isomarch_status isomarch_mesh_create(const isomarch_mesh_arrays* arrays, isomarch_mesh** mesh) {
    return create(mesh, [&] { return handle_of(mesh_from(read_struct(arrays, "arrays"))); });
}

void isomarch_mesh_destroy(isomarch_mesh* mesh) {
    delete mesh;
}

isomarch_status isomarch_mesh_get_arrays(const isomarch_mesh* mesh, isomarch_mesh_arrays* arrays) {
    return guarded([&] {
        const Mesh& ours = mesh_of(mesh);
        isomarch_mesh_arrays theirs{.vertex_count = ours.positions.size(),
                                    .triangle_count = ours.triangles.size(),
                                    .positions = numbers_of<double>(ours.positions),
                                    .normals = numbers_of<float>(ours.normals),
                                    .triangles = numbers_of<std::uint32_t>(ours.triangles),
                                    .vertex_gap = ours.vertex_gap,
                                    .crease_angle = ours.crease_angle,
                                    .on_crease = numbers_of<std::uint8_t>(ours.on_crease)};
        for (const AttributeArray& array : attribute_arrays)
            if (const MeshAttribute* const attribute = ours.attribute(array.name))
                theirs.*array.member = numbers_of<float>(attribute->values);
        write_struct(arrays, theirs, "arrays");
    });
}

isomarch_status isomarch_mesh_measure(const isomarch_mesh* mesh,
                                      isomarch_measurements* measurements) {
    return guarded([&] {
        const Measurements found = measure(mesh_of(mesh));
        write_struct(measurements,
                     {.area = found.area,
                      .volume = found.volume,
                      .bounds = to_c(found.bounds),
                      .components = found.components,
                      .genus = found.genus,
                      .closed = int(found.closed)},
                     "measurements");
    });
}

isomarch_status isomarch_mesh_check(const isomarch_mesh* mesh, isomarch_check_report* report) {
    return guarded([&] {
        const MeshCheck found = check_mesh(mesh_of(mesh));
        write_struct(report,
                     {.is_sound = int(found.is_sound()),
                      .closed = int(found.closed),
                      .manifold = int(found.manifold),
                      .oriented = int(found.oriented),
                      .self_intersections = found.self_intersections,
                      .degenerate_triangles = found.degenerate_triangles},
                     "report");
    });
}

isomarch_status isomarch_mesh_finish(const isomarch_mesh* mesh,
                                     const isomarch_finish_options* options,
                                     isomarch_mesh** finished, isomarch_finish_report* report) {
    return create(finished, [&] {
        FinishResult result =
            finish(mesh_of(mesh), finish_options_from(read_struct(options, "options")));
        if (report)
            write_struct(report,
                         {.deviation = result.deviation,
                          .stopped_short = int(result.stopped_short),
                          .stayed_solid = int(result.stayed_solid)},
                         "report");
        return handle_of(std::move(result.mesh));
    });
}
