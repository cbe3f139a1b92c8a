#include "viewer/model/scene/parts.hpp"

#include "compute/base/fail.hpp"
#include "compute/march/common/layout.hpp"
#include "engine/extract/mesh_layout.hpp"
#include "engine/field/sampler.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace isomarch::viewer {
namespace {

template <typename T>
void extend(std::vector<T>& all, const std::vector<T>& more) {
    all.insert(all.end(), more.begin(), more.end());
}

template <typename T>
gpu::Buffer uploaded(const Context& context, std::string_view label, const std::vector<T>& items) {
    gpu::Buffer buffer(gpu::device_of(context), label, items.size() * sizeof(T));
    buffer.write(std::as_bytes(std::span(items)));
    return buffer;
}

} // namespace

Parts::Parts(const Context& context, const Grid& grid, jobs::ExportJob job,
             const std::vector<jobs::LabelPart>& meshes)
    : context_(context), grid_(grid), job_(std::move(job)), storage_(gpu::device_of(context), 1),
      painter_(context), stamp_(gpu::device_of(context).unique_number()) {
    const glm::dmat4 to_grid = glm::inverse(to_glm(grid.to_world));
    const glm::dmat3 normal_to_grid = glm::transpose(glm::dmat3(to_glm(grid.to_world)));
    std::vector<GridVertex> vertices;
    std::vector<Triangle> triangles;
    std::vector<march::DrawCommand> commands;
    for (const auto& [label, look, mesh] : meshes) {
        commands.push_back({unsigned(3 * mesh.triangles.size()), 1, unsigned(3 * triangles.size()),
                            unsigned(vertices.size()), 0, unsigned(mesh.positions.size())});
        extend(triangles, mesh.triangles);
        Box box;
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const glm::dvec3 position = to_glm(mesh.positions[vertex]);
            const glm::dvec3 normal = normal_to_grid * glm::dvec3(to_glm(mesh.normals[vertex]));
            vertices.push_back({to_array(glm::vec3(to_grid * glm::dvec4(position, 1))),
                                to_array(glm::vec3(glm::normalize(normal)))});
            box.include(position);
        }
        if (box.empty())
            box = {glm::dvec3(0), glm::dvec3(0)};
        list.push_back({look, true, label, box, mesh.positions});
    }
    if (triangles.empty())
        fail(ErrorCode::bad_data, "none of these parts has a surface");
    storage_.reserve({vertices.size(), triangles.size()});
    if (storage_.capacity().x < vertices.size() || storage_.capacity().y < triangles.size())
        fail(ErrorCode::too_large, "{} triangles are more than {} can draw", triangles.size(),
             context.renderer());
    storage_.vertices().write(std::as_bytes(std::span(vertices)));
    storage_.indices().write(std::as_bytes(std::span(triangles)));
    commands_ = uploaded(context, "parts' commands", commands);
    whole_ = uploaded(context, "all parts",
                      std::vector{march::DrawCommand{0, 0, 0, 0, 0, unsigned(vertices.size())}});
}

const ShownPart* Parts::part_at(const Double3& point) const {
    const glm::dvec3 place = to_glm(point);
    const ShownPart* nearest = nullptr;
    double least = HUGE_VAL;
    for (const ShownPart& part : list) {
        if (!part.is_visible || part.look.opacity < 1 || part.box.square_distance(place) >= least)
            continue;
        for (const Double3& vertex : part.vertices)
            if (const double gap = square_length(place - to_glm(vertex)); gap < least) {
                least = gap;
                nearest = &part;
            }
    }
    return nearest;
}

void Parts::keep_looks_of(const Parts& earlier) {
    std::map<std::int64_t, const ShownPart*> by_label;
    for (const ShownPart& part : earlier.list)
        by_label[part.look.label] = &part;
    for (ShownPart& part : list)
        if (const ShownPart* const before = by_label[part.look.label]) {
            part.look.color = before->look.color;
            part.look.opacity = before->look.opacity;
            part.is_visible = before->is_visible;
        }
}

void Parts::update(const Scene& scene) {
    if (std::exchange(painted_revision_, scene.revision()) == scene.revision() ||
        !scene.colors().is_on())
        return;
    gpu::Device& device = gpu::device_of(context_);
    storage_.add(VertexExtra::color);
    const PaintTarget target{storage_.vertices().whole(), sizeof(GridVertex),
                             storage_.extras().whole(), whole_.whole(), grid_.to_world};
    stamp_ = device.unique_number();
    if (const Painting* const painting = scene.painting()) {
        std::vector<const Field*> fields;
        for (const Field& field : painting->fields())
            fields.push_back(&field);
        painter_.paint(target, fields, scene.color_options());
    } else if (scene.shader() != nullptr) {
        sampler_of(*scene.shader())->painter().paint(target);
    }
}

void Parts::show_in(Shot& shot) const {
    const MeshLayout layout{storage_, commands_, int(list.size())};
    shot.subject = {for_opengl(context_, layout), grid_, stamp_};
    std::vector<PartShot>& shown = shot.parts.emplace();
    for (int command = 0; const ShownPart& part : list) {
        if (part.is_visible)
            shown.push_back({command, from_bytes(part.look.color), part.look.opacity});
        ++command;
    }
    // Translucent parts come last, and of those the one whose front is nearest, so skin after bone.
    std::ranges::stable_sort(shown, {}, [&](const PartShot& drawn) {
        const ShownPart& part = list[drawn.command];
        const double front = glm::distance(part.box.center(), to_glm(shot.camera.position)) -
                             part.box.longest_side() / 2;
        return drawn.opacity < 1 ? -front : -HUGE_VAL;
    });
}

void Parts::choose_for(jobs::ExportJob& export_job) const {
    export_job.level = job_.level;
    export_job.levels = job_.levels;
    export_job.is_signed = job_.is_signed;
    export_job.inside = job_.inside;
    export_job.combine = job_.combine;
    export_job.input_options.label = job_.input_options.label;
    export_job.input_options.names = job_.input_options.names;
    std::vector<LabelValue> visible;
    for (const ShownPart& part : list) {
        export_job.looks.push_back(part.look);
        if (part.is_visible)
            visible.push_back(part.label);
        else
            export_job.looks.back().opacity = 0;
    }
    if (job_.combines_labels() && !visible.empty() && visible.size() < list.size())
        export_job.input_options.label = LabelSet::of(visible);
}

} // namespace isomarch::viewer
