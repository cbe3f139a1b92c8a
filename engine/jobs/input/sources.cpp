#include "engine/jobs/input/sources.hpp"

#include "compute/base/pieces.hpp"
#include "engine/core/math.hpp"
#include "engine/core/regions.hpp"
#include "engine/core/report.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/core/volume/samples.hpp"

#include <isomarch/blur.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace isomarch::jobs {
namespace {

/// Floats with the stored values of `samples`, but NaN where the value in `guide` is a gap.
template <typename Float>
VolumeSource with_gaps(const VolumeSource& samples, const VolumeSource& guide,
                       bool (*is_gap)(double)) {
    VolumeInfo info = samples.info;
    info.type = sample_type_of<Float>();
    return {info, [=](const Region& box) {
                VolumeInfo own = info;
                own.grid = info.grid.crop(box);
                std::vector<std::byte> bytes(byte_count(own));
                auto* const values = reinterpret_cast<Float*>(bytes.data());
                visit_samples(samples.read(box), [&](auto stored) {
                    std::ranges::transform(stored, values,
                                           [](auto sample) { return Float(double(sample)); });
                });
                const Volume marks = guide.read(box);
                visit_samples(marks, [&](auto stored) {
                    for (std::size_t i = 0; i < stored.size(); ++i)
                        if (is_gap(physical_value(stored[i], marks.info())))
                            values[i] = NAN;
                });
                return Volume(std::move(own), std::move(bytes));
            }};
}

} // namespace

VolumeSource cropped(const VolumeSource& source, const Region& crop) {
    if (!source.info.grid.contains(crop))
        fail(ErrorCode::invalid_argument,
             "the crop from {} to {} is not within the grid; it counts samples, from 0,0,0 to {}",
             fmt::join(crop.origin, ","),
             fmt::join(to_array(to_glm(crop.origin) + to_glm(crop.size)), ","),
             fmt::join(source.info.grid.size, ","));
    VolumeInfo info = source.info;
    info.grid = info.grid.crop(crop);
    return {info,
            [source, crop](const Region& box) { return source.read(shifted(box, crop.origin)); }};
}

VolumeSource within_mask(const VolumeSource& source, const VolumeSource& mask) {
    const auto is_out = [](double mark) { return mark == 0 || std::isnan(mark); };
    return fits_a_float(source.info.type) ? with_gaps<float>(source, mask, is_out)
                                          : with_gaps<double>(source, mask, is_out);
}

VolumeSource masked(const VolumeSource& source, const LabelSet& labels, Missing missing) {
    const VolumeInfo info = derived_from(source.info, SampleType::uint8);
    VolumeSource mask{info, [source, labels](const Region& box) {
                          return label_set_mask(source.read(box), labels);
                      }};
    if (missing != Missing::skip || !is_floating(source.info.type))
        return mask;
    return with_gaps<float>(mask, source, [](double value) { return std::isnan(value); });
}

VolumeSource blurred(const VolumeSource& source, double sigma, const Progress& progress) {
    const VolumeInfo& info = source.info;
    return {derived_from(info, blurred_type(info.type), info.inside),
            [source, sigma, progress, halo = blur_halo(sigma)](const Region& box) {
                const Region around = grown(box, halo, source.info.grid);
                const Volume samples = blur(source.read(around), sigma, {progress});
                return source_of(samples).read(within(box, around));
            }};
}

Volume read_every(const VolumeSource& source, const Int3& stride, const Progress& progress) {
    const Int3& full = source.info.grid.size;
    VolumeInfo info = source.info;
    info.grid.size = to_array(pieces_covering(to_glm(full), to_glm(stride)));
    for (auto& row : info.grid.to_world.rows)
        for (int axis = 0; axis < 3; ++axis)
            row[axis] *= stride[axis];

    const std::size_t sample_size = size_of(info.type);
    std::vector<std::byte> bytes(byte_count(info));
    std::byte* out = bytes.data();
    for (int z = 0; z < full[2]; z += stride[2]) {
        report(progress, "reading", double(z) / full[2]);
        const Volume slice = source.read({{0, 0, z}, {full[0], full[1], 1}});
        for (std::size_t y = 0; y < std::size_t(full[1]); y += stride[1])
            for (int x = 0; x < full[0]; x += stride[0])
                out =
                    std::copy_n(&slice.bytes()[(y * full[0] + x) * sample_size], sample_size, out);
    }
    return {std::move(info), std::move(bytes)};
}

VolumeParts slabs_of(const VolumeSource& source, std::uint64_t most_bytes,
                     const Progress& progress) {
    return [&source, most_bytes, &progress](const PartVisitor& visit) {
        for (const Region& slab : slabs_to_read(source.info, most_bytes)) {
            report(progress, "counting values", double(slab.origin[2]) / source.info.grid.size[2]);
            visit(source.read(slab), slab.origin);
        }
    };
}

Volume middle_slice(const VolumeSource& source) {
    const auto [width, height, depth] = source.info.grid.size;
    return source.read({{0, 0, depth / 2}, {width, height, 1}});
}

std::vector<Label> labels_if_any(const VolumeSource& source, const VolumeParts& parts,
                                 FewValues few) try {
    labels(middle_slice(source));
    return labels(parts, few);
} catch (const Error& error) {
    if (error.code() != ErrorCode::invalid_argument)
        throw;
    return {};
}

} // namespace isomarch::jobs
