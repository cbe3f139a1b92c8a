#include <isomarch/color_by.hpp>

#include "engine/core/regions.hpp"
#include "engine/core/validate.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/core/volume/volume_source.hpp"
#include "engine/geometry/mesh/shapes.hpp"
#include "engine/geometry/parallel.hpp"
#include "engine/geometry/volume/sample_grid.hpp"

#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>
#include <tbb/parallel_sort.h>

namespace isomarch {
namespace {

/// Caps lie half a step beyond the outer samples, give or take rounding.
constexpr double reach_beyond = 0.5 + 1e-4;

/// A label's own surface lies halfway between samples. Such a tie goes to the one behind the
/// vertex.
constexpr double tie_break = 4e-4;

struct Lookup {
    glm::dvec3 place;
    std::size_t vertex;
};

/// Those of the vertices that the volume reaches, in its grid and by ascending slice.
std::vector<Lookup> lookups_for(const Mesh& mesh, const VolumeInfo& info,
                                const ColorOptions& options) {
    const glm::dmat4 to_grid = glm::inverse(to_glm(info.grid.to_world)) * to_glm(options.to_volume);
    const glm::dvec3 last = glm::dvec3(to_glm(info.grid.size)) - 1.0;
    std::vector<Lookup> lookups;
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const glm::dvec3 place(to_grid * glm::dvec4(to_glm(mesh.positions[vertex]), 1));
        const glm::dvec3 within = glm::clamp(place, glm::dvec3(0), last);
        if (!glm::all(glm::lessThan(glm::abs(place - within), glm::dvec3(reach_beyond))))
            continue;
        const glm::dvec3 normal(vertex < mesh.normals.size() ? to_glm(mesh.normals[vertex])
                                                             : glm::vec3(0));
        const glm::dvec3 nearest =
            glm::floor(within + 0.5 - tie_break * glm::sign(glm::dmat3(to_grid) * normal));
        lookups.push_back({takes_nearest(options.sampling, info) ? nearest : within, vertex});
    }
    tbb::parallel_sort(lookups,
                       [](const Lookup& a, const Lookup& b) { return a.place.z < b.place.z; });
    return lookups;
}

Region region_around(std::span<const Lookup> lookups) {
    Box box;
    for (const Lookup& lookup : lookups)
        box.include(lookup.place);
    const glm::ivec3 first(box.lower);
    return {to_array(first), to_array(glm::ivec3(glm::ceil(box.upper)) - first + 1)};
}

/// Corners without weight are not read, so a NaN there does no harm.
template <typename T>
double blend_at(std::span<const T> samples, const Int3& size, const glm::dvec3& place) {
    const glm::ivec3 low(place);
    const glm::dvec3 fraction = place - glm::dvec3(low);
    double sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 at = low + corner_offset(corner);
        const glm::dvec3 weights =
            glm::mix(1.0 - fraction, fraction, glm::bvec3(corner_offset(corner)));
        if (const double weight = weights.x * weights.y * weights.z; weight > 0)
            sum += weight * double(samples[(std::size_t(at.z) * size[1] + at.y) * size[0] + at.x]);
    }
    return sum;
}

std::vector<double> values_at(const Mesh& mesh, const VolumeSource& source,
                              const ColorOptions& options) {
    validate(source.info);
    const std::vector<Lookup> all = lookups_for(mesh, source.info, options);
    std::vector<double> values(mesh.positions.size(), NAN);
    std::span<const Lookup> rest = all;
    for (const Region& slab : slabs_to_read(source.info)) {
        const auto end = std::ranges::partition_point(rest, [&](const Lookup& lookup) {
            return lookup.place.z < slab.origin[2] + slab.size[2];
        });
        const std::span lookups(rest.begin(), end);
        rest = rest.subspan(lookups.size());
        if (lookups.empty())
            continue;
        const Region box = region_around(lookups);
        visit_samples(read_box(source, box), [&](auto samples) {
            for_each_index(lookups.size(), [&](std::size_t i) {
                const glm::dvec3 place = lookups[i].place - glm::dvec3(to_glm(box.origin));
                values[lookups[i].vertex] =
                    physical_value(blend_at(samples, box.size, place), source.info);
            });
        });
    }
    return values;
}

/// `shade` gives a vertex's value and colour.
template <typename Shade>
void set_colors(Mesh& mesh, const Shade& shade) {
    const std::size_t count = mesh.positions.size();
    MeshAttribute values{std::string(value_attribute), 1, std::vector<float>(count)};
    MeshAttribute colors{std::string(color_attribute), 3, std::vector<float>(3 * count)};
    for_each_index(count, [&](std::size_t vertex) {
        const ColorStop shaded = shade(vertex);
        values.values[vertex] = float(shaded.value);
        std::ranges::copy(std::isnan(shaded.value) ? neutral_color : shaded.color,
                          &colors.values[3 * vertex]);
    });
    mesh.set_attribute(std::move(values));
    mesh.set_attribute(std::move(colors));
}

} // namespace

void color_by(Mesh& mesh, const VolumeSource& source, const ColorOptions& options) {
    const std::vector<double> values = values_at(mesh, source, options);
    set_colors(mesh, [&](std::size_t vertex) {
        return ColorStop{values[vertex], options.scale.color_of(values[vertex])};
    });
    for (MeshAttribute& attribute : std::span(mesh.attributes).last(2))
        attribute.blends = !takes_nearest(options.sampling, source.info);
}

void color_by(Mesh& mesh, const std::array<VolumeSource, 3>& channels,
              const ColorOptions& options) {
    std::array<std::vector<double>, 3> values;
    for (int channel = 0; channel < 3; ++channel)
        values[channel] = values_at(mesh, channels[channel], options);
    set_colors(mesh, [&](std::size_t vertex) {
        ColorStop shaded;
        for (int channel = 0; channel < 3; ++channel) {
            shaded.value += values[channel][vertex] / 3;
            shaded.color[channel] = options.scale.color_of(values[channel][vertex])[channel];
        }
        return shaded;
    });
}

} // namespace isomarch
