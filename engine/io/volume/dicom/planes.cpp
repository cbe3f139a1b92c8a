#include "engine/io/volume/dicom/planes.hpp"

#include "engine/io/volume/dicom/slices.hpp"
#include "engine/io/volume/dicom/uneven.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch::io {
namespace {

/// Frames that show nothing are left out of a SEG, so the step is stated, or else a guess.
int count_steps(const DicomImages& slices, const std::vector<double>& shares) {
    constexpr double max_steps = 1 << 16;
    const double length = slices[0].height_of(slices.back());
    const int guessed = even_step_count(shares);
    const auto fits = [&](double step) {
        const double count = std::round(length / step);
        return count >= double(slices.size() - 1) && count <= max_steps &&
               std::abs(count * step - length) < 0.1 * step + 1e-3 * length &&
               fall_on_steps(shares, count);
    };
    if (const double stated = slices[0].spacing[2]; fits(stated))
        return int(std::round(length / stated));
    int neighbours = 0;
    for (std::size_t i = 1; i < shares.size(); ++i)
        neighbours += (shares[i] - shares[i - 1]) * guessed < 1.5 ? 1 : 0;
    if ((neighbours > 1 && fall_on_steps(shares, guessed)) || !fits(slices[0].thickness))
        return guessed;
    return int(std::round(length / slices[0].thickness));
}

} // namespace

Planes find_planes(const std::vector<DicomImages>& places, bool takes_as_even) {
    DicomImages slices = first_of_each(places);
    if (slices.size() == 1 && slices[0].spacing[2] == 0)
        slices[0].spacing[2] = slices[0].thickness;
    if (slices.size() == 1 || takes_as_even || !slices.back().position)
        return {mean_step(slices), places};

    const std::vector<double> shares = shares_of_way(slices);
    const int steps = count_steps(slices, shares);
    Planes planes{(slices.back().corner() - slices[0].corner()) / double(steps),
                  std::vector<DicomImages>(steps + 1)};
    // Over an uneven scan, a frame stands for all of its thickness.
    const double reach = fall_on_steps(shares, steps)
                             ? 0.5
                             : std::max(0.5, 0.5 * slices[0].thickness / glm::length(planes.step));
    for (int z = 0; z <= steps; ++z) {
        const auto distance = [&](double share) { return std::abs(share * steps - z); };
        auto nearest = std::lower_bound(shares.begin() + 1, shares.end() - 1, double(z) / steps);
        nearest -= distance(nearest[-1]) < distance(*nearest) ? 1 : 0;
        if (distance(*nearest) <= reach)
            planes.frames[z] = places[nearest - shares.begin()];
    }
    return planes;
}

void check_aligned(const Planes& planes) {
    const DicomImage& first = planes.frames[0][0];
    for (std::size_t z = 0; z < planes.frames.size(); ++z)
        for (const DicomImage& frame : planes.frames[z]) {
            const glm::dvec3 off = frame.corner() - first.corner() - planes.step * double(z);
            if (frame.position &&
                glm::length(glm::cross(off, first.normal())) >
                    first.spacing[0] + 0.5 * glm::length(glm::cross(planes.step, first.normal())))
                fail(ErrorCode::unsupported,
                     "its frames are tiles of a larger image, or do not line up");
        }
}

} // namespace isomarch::io
