#include "engine/core/math.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/dicom_file.hpp"
#include "engine/io/volume/folder.hpp"
#include "engine/io/volume/stack.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <set>
#include <tuple>

namespace isomarch::io {
namespace {

/// Images of one series that could be stacked; a scout view among them makes a series of its own.
struct Series {
    std::vector<DicomImage> images;

    std::size_t size() const { return images.size(); }
    bool fits(const DicomImage& image) const {
        const DicomImage& first = images[0];
        return image.series_uid == first.series_uid && image.columns == first.columns &&
               image.rows == first.rows && glm::distance(image.across, first.across) < 1e-3 &&
               glm::distance(image.down, first.down) < 1e-3;
    }
    std::string description() const {
        const DicomImage& first = images[0];
        return fmt::format("{} (number {}), {} images of {} x {}",
                           printable(trim(first.series_description)), first.series_number, size(),
                           first.columns, first.rows);
    }
};

std::vector<Series> read_series(const std::vector<Path>& files) {
    std::vector<Series> all;
    std::set<std::tuple<std::string, int, std::array<int, 4>, Double3>> seen;
    for (const Path& file : files)
        for (DicomImage& image : naming_file(file, [&] { return read_dicom_header(file); })) {
            // A copy of a file is no new image. Anonymisers may give all files the same UID.
            if (!image.instance_uid.empty() &&
                !seen.emplace(image.series_uid + ' ' + image.instance_uid, image.frame,
                              image.time_order, to_array(image.position.value_or(glm::dvec3(0))))
                     .second)
                continue;
            const auto home = std::ranges::find_if(all, [&](auto& s) { return s.fits(image); });
            (home == all.end() ? all.emplace_back() : *home).images.push_back(std::move(image));
        }
    std::ranges::stable_sort(all, {}, [](auto& series) { return series.images[0].series_number; });
    return all;
}

std::vector<DicomImage> find_images(const Path& path, const ReadOptions& options) {
    const bool is_index = lower_case(path.filename().string()) == "dicomdir";
    if (is_directory(path) || is_index) {
        auto all = read_series(find_dicom_files(is_index ? folder_of(path) : path));
        if (all.empty())
            fail(ErrorCode::bad_data, "its DICOM files hold no images");
        return choose_stack(all, options).images;
    }
    auto all = read_series({path});
    if (all.empty())
        fail(ErrorCode::bad_data, "this DICOM file holds no image");
    if (all.size() > 1 || all[0].size() > 1)
        return choose_stack(all, options).images;

    std::vector<Path> files = list_files(folder_of(path));
    std::erase_if(files, [&](const Path& file) {
        return file.filename() == path.filename() || !is_dicom(file);
    });
    files.push_back(path);
    for (Series& series : read_series(files))
        if (series.fits(all[0].images[0]))
            return std::move(series.images);
    return all[0].images;
}

glm::dvec3 position_of(const DicomImage& image) {
    return image.position.value_or(glm::dvec3(0));
}

/// Sorts images along `normal`, and keeps one for each position.
void keep_one_time_point(std::vector<DicomImage>& images, const glm::dvec3& normal,
                         const ReadOptions& options) {
    const auto height = [&](const DicomImage& image) {
        return glm::dot(position_of(image), normal);
    };
    std::ranges::stable_sort(images, {}, height);
    std::vector<std::vector<DicomImage>> places;
    std::size_t repeats = 0;
    for (DicomImage& image : images) {
        if (places.empty() || height(image) - height(places.back()[0]) > 0.01 * image.spacing[0])
            places.emplace_back();
        places.back().push_back(std::move(image));
        repeats = std::max(repeats, places.back().size());
    }

    const std::size_t frame = choose_frame(options, std::int64_t(repeats));
    images.clear();
    for (std::vector<DicomImage>& place : places) {
        std::ranges::stable_sort(
            place, {}, [](auto& image) { return std::pair(image.time_order, image.frame); });
        if (frame < place.size())
            images.push_back(std::move(place[frame]));
    }
    if (images.size() < places.size() && !options.spacing)
        fail(ErrorCode::ambiguous,
             "time point {} has only {} of {} slices; choose another `ReadOptions::frame`, or give "
             "`ReadOptions::spacing` to take those as evenly spaced",
             frame, images.size(), places.size());
}

/// Positions are often rounded, so a slice may stray by a tenth of a step.
void check_even(const std::vector<DicomImage>& images, const glm::dvec3& step) {
    bool is_even = true;
    std::vector<double> gaps;
    for (std::size_t z = 1; z < images.size(); ++z) {
        const glm::dvec3 ideal = position_of(images[0]) + step * double(z);
        is_even &= glm::distance(position_of(images[z]), ideal) <= 0.1 * glm::length(step);
        gaps.push_back(glm::distance(position_of(images[z]), position_of(images[z - 1])));
    }
    if (is_even)
        return;
    const auto [least, most] = std::ranges::minmax_element(gaps);
    fail(ErrorCode::ambiguous,
         "a slice is missing or the spacing is uneven: slices lie {:.4g} to {:.4g} mm apart, the "
         "most after {}; put that right, or give `ReadOptions::spacing`, such as "
         "{:.6g},{:.6g},{:.6g}, to "
         "take them as evenly spaced",
         *least, *most, images[most - gaps.begin()].file.filename().string(), images[0].spacing[0],
         images[0].spacing[1], glm::length(step));
}

/// Puts the images in order, and gives the step from one to the next.
glm::dvec3 arrange(std::vector<DicomImage>& images, const ReadOptions& options) {
    const glm::dvec3 normal = glm::cross(images[0].across, images[0].down);
    if (!(std::abs(glm::length(normal) - 1) < 0.1))
        fail(ErrorCode::bad_data,
             "its ImageOrientationPatient is not two perpendicular unit vectors");
    if (std::ranges::any_of(images, [](auto& image) { return !image.position; })) {
        choose_frame(options, 1);
        std::ranges::stable_sort(images, {}, &DicomImage::time_order);
        return normal * images[0].spacing[2];
    }
    keep_one_time_point(images, normal, options);
    if (images.size() == 1)
        return normal * (images[0].spacing[2] > 0 ? images[0].spacing[2] : 1);
    // Under gantry tilt this is not along the normal, which shears the grid.
    const glm::dvec3 step =
        (position_of(images.back()) - position_of(images[0])) / double(images.size() - 1);
    if (!options.spacing)
        check_even(images, step);
    return step;
}

} // namespace

Source open_dicom(const Path& path, const ReadOptions& options) {
    std::vector<DicomImage> images = find_images(path, options);
    for (const DicomImage& image : images)
        if (!image.obstacle.empty())
            fail(ErrorCode::unsupported, "{}: {}", image.file.string(), image.obstacle);
    if (options.spacing) // So that directions survive where the files state no lengths.
        for (DicomImage& image : images)
            image.spacing = *options.spacing;
    const glm::dvec3 step = arrange(images, options);
    const DicomImage& first = images[0];
    const Affine to_world = to_affine(glm::dmat4({first.across * first.spacing[0], 0},
                                                 {first.down * first.spacing[1], 0}, {step, 0},
                                                 {position_of(first), 1}));

    const auto pixels = std::make_shared<DicomPixels>();
    std::vector<Part> parts;
    for (const DicomImage& image : images) {
        const int channel = choose_channel(options, image.channels);
        const VolumeInfo info{.grid = {{image.columns, image.rows, 1}, to_world},
                              .type = image.type,
                              .slope = image.slope,
                              .intercept = image.intercept,
                              .units = "mm"};
        const Access access = image.is_compressed ? Access::decode_parts : Access::direct;
        const auto read = [=](const Region& box) { return pixels->read(image, channel, box); };
        parts.push_back({image.file, Source{info, access, read}});
    }
    return stack(std::move(parts));
}

} // namespace isomarch::io
