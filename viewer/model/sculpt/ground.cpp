#include "viewer/model/sculpt/ground.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "viewer/model/sculpt/landscape.glsl.hpp"

#include <isomarch/distance_field.hpp>
#include <isomarch/measure.hpp>

#include <fmt/ranges.h>
#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <sstream>

namespace isomarch::viewer {
namespace {

constexpr std::string_view landscape_label = "isomarch-viewer landscape 1";
constexpr std::string_view block_label = "isomarch-viewer block 1 ";
/// What a world without a fill has, and so need not store.
constexpr float air = 3;
constexpr int longest_block = 1024;

std::string label_of(const Block& block) {
    return fmt::format("{}{} {} {} {} {}", block_label, block.spacing,
                       fmt::join(block.samples.origin, " "), fmt::join(block.samples.size, " "),
                       block.up_axis, block.units);
}

} // namespace

Bounds Block::bounds() const {
    const glm::dvec3 first = to_glm(samples.origin);
    return {to_array(first * double{spacing}),
            to_array((first + glm::dvec3(to_glm(samples.size))) * double{spacing})};
}

Ground Ground::of_label(const std::string& label, const std::string& file_name) {
    if (label == landscape_label)
        return {};
    Block block;
    std::istringstream words(label.starts_with(block_label) ? label.substr(block_label.size())
                                                            : "");
    auto& [origin, size] = block.samples;
    words >> block.spacing >> origin[0] >> origin[1] >> origin[2] >> size[0] >> size[1] >>
        size[2] >> block.up_axis;
    if (!words || std::ranges::min(size) < 2 || std::ranges::max(size) > longest_block ||
        (block.up_axis != 1 && block.up_axis != 2))
        fail(ErrorCode::unsupported,
             "{} is a world of another program, or of a later viewer, whose ground this one does "
             "not know",
             file_name);
    std::getline(words >> std::ws, block.units);
    return {block};
}

WorldOptions Ground::options(const Context& context) const {
    WorldOptions options{.gpu_budget = std::size_t{context.is_software() ? 256U : 640U} << 20,
                         .loads_per_update = context.is_software() ? 24 : 128};
    if (block) {
        options.spacing = block->spacing;
        options.levels = 1;
        options.within = block->bounds();
        options.label = label_of(*block);
    } else {
        options.fill = shaders::landscape_glsl;
        options.within = Bounds{{-HUGE_VAL, -128, -HUGE_VAL}, {HUGE_VAL, 384, HUGE_VAL}};
        options.label = landscape_label;
    }
    return options;
}

Casting cast_in_block(const Mesh& mesh, int resolution, int up_axis, const std::string& units,
                      const Progress& progress) {
    constexpr int band = 4;
    constexpr int room = World::chunk_size;
    if (mesh.triangles.empty())
        fail(ErrorCode::bad_data, "there is no surface at this level to sculpt");
    const Bounds bounds = measure(mesh).bounds;
    const auto spacing =
        float(std::ranges::max(to_array(to_glm(bounds.upper) - to_glm(bounds.lower))) / resolution);
    const glm::dvec3 first = glm::floor(to_glm(bounds.lower) / double{spacing}) - double{band};
    const glm::dvec3 last = glm::ceil(to_glm(bounds.upper) / double{spacing}) + double{band};
    if (!glm::all(glm::lessThan(glm::abs(first), glm::dvec3(9e8))))
        fail(ErrorCode::too_large,
             "the surface is too far from the origin, for its size, to be sculpted");

    // Samples lie at the centres of a division, which puts these on the world's grid.
    const glm::ivec3 size = last - first + 1.0;
    const Volume field =
        distance_field(mesh, {.resolution = std::max({size.x, size.y, size.z}),
                              .bounds = Bounds{to_array((first - 0.5) * double{spacing}),
                                               to_array((last + 0.5) * double{spacing})},
                              .progress = progress});
    std::vector<float> steps(field.grid().sample_count());
    std::memcpy(steps.data(), field.bytes().data(), field.bytes().size());
    for (float& distance : steps)
        distance = std::clamp(distance / spacing, -air, air);
    const glm::ivec3 origin = first;
    return {{spacing, {to_array(origin - room), to_array(size + 2 * room)}, up_axis, units},
            to_array(origin),
            Volume(field.grid(), steps)};
}

} // namespace isomarch::viewer
