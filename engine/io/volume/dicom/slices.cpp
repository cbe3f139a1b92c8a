#include "engine/io/volume/dicom/slices.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/core/math.hpp"

#include <algorithm>
#include <set>

namespace isomarch::io {
namespace {

bool are_placed(const DicomImages& images) {
    return std::ranges::all_of(images,
                               [](const DicomImage& image) { return image.position.has_value(); });
}

void sort_in_time(DicomImages& images) {
    std::ranges::stable_sort(
        images, {}, [](const DicomImage& image) { return std::pair(image.time, image.frame); });
}

/// The images of one time point, if some tag tells which that is even where a place lacks one.
std::optional<DicomImages> pick_by_tag(const std::vector<DicomImages>& places, std::size_t count,
                                       int choice) {
    for (const auto tag :
         {&TimeOrder::temporal_position, &TimeOrder::echo, &TimeOrder::acquisition}) {
        std::set<int> all;
        bool tells_apart = true;
        for (const DicomImages& place : places) {
            std::set<int> here;
            for (const DicomImage& image : place)
                tells_apart &= here.insert(image.time.*tag).second;
            all.merge(here);
        }
        if (!tells_apart || all.size() != count)
            continue;
        const int wanted = *std::next(all.begin(), choice);
        DicomImages picked;
        for (const DicomImages& place : places)
            std::ranges::copy_if(place, std::back_inserter(picked), [&](const DicomImage& image) {
                return image.time.*tag == wanted;
            });
        return picked;
    }
    return std::nullopt;
}

} // namespace

std::vector<DicomImages> sort_into_places(DicomImages images) {
    std::vector<DicomImages> places;
    if (!are_placed(images)) {
        sort_in_time(images);
        for (DicomImage& image : images)
            places.push_back({std::move(image)});
        return places;
    }
    const auto height = [normal = images.at(0).normal()](const DicomImage& image) {
        return glm::dot(image.corner(), normal);
    };
    std::ranges::stable_sort(images, {}, height);
    for (DicomImage& image : images) {
        if (places.empty() || height(image) - height(places.back()[0]) > 0.01 * image.spacing[0])
            places.emplace_back();
        places.back().push_back(std::move(image));
    }
    std::ranges::for_each(places, sort_in_time);
    return places;
}

DicomImages first_of_each(const std::vector<DicomImages>& places) {
    DicomImages slices;
    for (const DicomImages& place : places)
        slices.push_back(place[0]);
    return slices;
}

DicomImages keep_one_time_point(DicomImages images, const ReadOptions& options,
                                std::vector<std::string>& warnings) {
    const std::vector<DicomImages> places = sort_into_places(std::move(images));
    const auto is_repeated = [](const DicomImages& place) { return place.size() > 1; };
    const std::size_t repeated = std::ranges::count_if(places, is_repeated);
    std::size_t count = std::ranges::max_element(places, {}, &DicomImages::size)->size();
    // Parts of a scan often share the slices at their ends.
    if (repeated > 0 && 2 * repeated < places.size() && !options.frame) {
        warnings.push_back(fmt::format(
            "{} of its {} slices are there more than once, such as {}; the earliest of each is "
            "used",
            repeated, places.size(),
            utf8(std::ranges::find_if(places, is_repeated)->back().path().filename())));
        count = 1;
    }
    const int frame = choose_frame(options, std::int64_t(count));
    if (auto picked = count > 1 ? pick_by_tag(places, count, frame) : std::nullopt)
        return std::move(*picked);

    DicomImages slices;
    for (const DicomImages& place : places)
        if (frame < std::ssize(place))
            slices.push_back(place[frame]);
    if (slices.size() < places.size() && !options.spacing)
        fail(ErrorCode::ambiguous,
             "time point {} has only {} of {} slices; choose another `ReadOptions::frame`, or give "
             "`ReadOptions::spacing` to take those as evenly spaced",
             frame, slices.size(), places.size());
    return slices;
}

glm::dvec3 mean_step(const DicomImages& slices) {
    const DicomImage& first = slices.at(0);
    if (slices.size() == 1 && first.position)
        return first.normal() * (first.spacing[2] > 0 ? first.spacing[2] : 1);
    if (!are_placed(slices))
        return first.normal() * (first.spacing[2] > 0 ? first.spacing[2] : first.thickness);
    return (slices.back().corner() - first.corner()) / double(slices.size() - 1);
}

Affine slices_to_world(const DicomImage& first, const glm::dvec3& step) {
    return to_affine(glm::dmat4({first.across * first.spacing[0], 0},
                                {first.down * first.spacing[1], 0}, {step, 0},
                                {first.corner(), 1}));
}

} // namespace isomarch::io
