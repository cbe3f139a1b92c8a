#include "engine/io/volume/dicom/series.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/core/math.hpp"
#include "engine/core/volume/level.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/folder.hpp"
#include "engine/io/volume/dicom/slices.hpp"
#include "engine/io/volume/dicom/uneven.hpp"

#include <map>
#include <set>
#include <tuple>

namespace isomarch::io {
namespace {

/// Images that could be stacked; a scout view among those of a series makes one of its own.
struct Series {
    DicomImages images;
    /// What tells it from others of the same number.
    std::string remark{};

    const DicomObject& first() const { return *images[0].object; }
    std::size_t size() const { return images.size(); }
    /// Scanners derive such maps from a scan, and save them beside it.
    bool is_parametric() const { return is_floating(first().type); }

    bool fits(const DicomImage& image) const {
        const DicomObject& object = *image.object;
        const bool is_segmentation =
            !object.segmentation.segments.empty() || !first().segmentation.segments.empty();
        return object.series_uid == first().series_uid && object.columns == first().columns &&
               object.rows == first().rows && is_floating(object.type) == is_parametric() &&
               (!is_segmentation || image.object == images[0].object) &&
               glm::distance(image.across, images[0].across) < 1e-3 &&
               glm::distance(image.down, images[0].down) < 1e-3;
    }

    SeriesInfo describe() const {
        SeriesInfo info = first().series;
        if (!remark.empty())
            info.description += (info.description.empty() ? "" : ", ") + remark;
        info.size = {first().columns, first().rows, int(sort_into_places(images).size())};
        return info;
    }
};

/// How far some images reach along a normal.
struct Reach {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;

    Reach(const DicomImages& images, const glm::dvec3& normal) {
        for (const DicomImage& image : images) {
            low = std::min(low, glm::dot(image.corner(), normal));
            high = std::max(high, glm::dot(image.corner(), normal));
        }
    }
    double length() const { return high - low; }
    bool mostly_overlaps(const Reach& other) const {
        return std::min(high, other.high) - std::max(low, other.low) >
               std::min(length(), other.length()) / 2;
    }
};

/// Whether acquisitions pass over the same part of the body, in slices that lie between each
/// other's. Those at the same positions are time points, and those in a row are parts of one scan.
bool are_interleaved(const DicomImages& all, const std::vector<Series>& acquisitions) {
    constexpr std::size_t min_slices = 3;
    const glm::dvec3 normal = all[0].normal();
    std::size_t own_places = 0;
    bool overlap = false;
    for (std::size_t i = 0; i < acquisitions.size(); ++i) {
        const std::size_t count = sort_into_places(acquisitions[i].images).size();
        if (count < min_slices)
            return false;
        own_places += count;
        overlap |= i > 0 && Reach(acquisitions[i].images, normal)
                                .mostly_overlaps({acquisitions[i - 1].images, normal});
    }
    const DicomImages slices = first_of_each(sort_into_places(all));
    // MR scans every other slice in one pass and the rest in the next, to spare their neighbours.
    const bool is_one_volume = all[0].object->series.modality == "MR" && lie_evenly(slices) &&
                               all[0].thickness > 0 &&
                               all[0].thickness < 1.9 * glm::length(mean_step(slices));
    return overlap && 4 * slices.size() > 3 * own_places && !is_one_volume;
}

/// In the order of what `key_of` gives their images, which the remark names as `what`.
template <typename KeyOf>
std::vector<Series> grouped_by(const DicomImages& images, std::string_view what,
                               const KeyOf& key_of) {
    std::map<decltype(key_of(images[0])), DicomImages> groups;
    for (const DicomImage& image : images)
        groups[key_of(image)].push_back(image);
    std::vector<Series> all;
    all.reserve(groups.size());
    for (auto& [key, group] : groups)
        all.push_back({std::move(group), fmt::format("{} {}", what, key)});
    return all;
}

std::vector<Series> split_acquisitions(Series series) {
    const DicomImages& all = series.images;
    for (const std::vector<Series>& parts :
         {grouped_by(all, "acquisition", [](auto& image) { return image.time.acquisition; }),
          grouped_by(all, "time point", [](auto& image) { return image.time.temporal_position; }),
          grouped_by(all, "acquired at",
                     [](auto& image) { return image.object->acquisition_time; })})
        if (parts.size() > 1 && are_interleaved(all, parts))
            return parts;
    return {std::move(series)};
}

bool is_index(const Path& file) {
    const std::string name = lower_case(utf8(file.filename()));
    return name == "dicomdir" || name == "dirfile";
}

std::vector<Series> read_series(const std::vector<DicomFile>& files, const ReadOptions& options) {
    std::vector<Series> stacks;
    std::set<std::tuple<std::string, int, TimeOrder, Double3>> seen;
    for (const DicomFile& file : files) {
        if (is_index(file.path))
            continue;
        for (DicomImage& image : naming_file(file.path, [&] { return read_dicom_header(file); })) {
            // A copy of a file is no new image. Anonymisers may give all files the same UID.
            const DicomObject& object = *image.object;
            if (!object.instance_uid.empty() &&
                !seen.emplace(object.series_uid + ' ' + object.instance_uid, image.frame,
                              image.time, to_array(image.corner()))
                     .second)
                continue;
            const auto home = std::ranges::find_if(stacks, [&](auto& s) { return s.fits(image); });
            (home == stacks.end() ? stacks.emplace_back() : *home)
                .images.push_back(std::move(image));
        }
    }
    std::vector<Series> all;
    for (Series& series : stacks)
        if (options.spacing && !options.series) // That takes all slices as even.
            all.push_back(std::move(series));
        else
            std::ranges::move(split_acquisitions(std::move(series)), std::back_inserter(all));
    std::ranges::stable_sort(all, {}, [](const Series& series) {
        return std::pair(series.is_parametric(), series.first().series.number);
    });
    return all;
}

std::vector<DicomFile> dicom_files_in(const Path& folder, int depth) {
    std::vector<DicomFile> files;
    for (const Path& file : list_files(folder, depth))
        if (is_dicom(file))
            files.push_back(DicomFile::on_disk(file));
    return files;
}

std::vector<Series> series_in(const Path& path, const ReadOptions& options) {
#if ISOMARCH_WITH_ZIP
    if (!is_directory(path) && has_ending(path, ".zip"))
        return read_series(list_zipped_dicom(path), options);
#endif
    if (!is_directory(path) && !is_index(path))
        return read_series({DicomFile::on_disk(path)}, options);
    const Path folder = is_directory(path) ? path : folder_of(path);
    std::vector<Series> all = read_series(dicom_files_in(folder, 0), options);
    const auto is_scan = [](const Series& series) { return !series.is_parametric(); };
    return std::ranges::any_of(all, is_scan)
               ? all
               : read_series(dicom_files_in(folder, dicom_folder_depth), options);
}

DicomImages series_of_slice(const DicomImage& slice, const ReadOptions& options) {
    std::vector<DicomFile> files = dicom_files_in(folder_of(slice.path()), 0);
    std::erase_if(files, [&](const DicomFile& file) {
        return file.path.filename() == slice.path().filename();
    });
    files.insert(files.begin(), slice.object->file); // So that it is not the one taken for a copy.
    for (Series& series : read_series(files, options))
        if (std::ranges::count(series.images, slice.path(), &DicomImage::path) != 0)
            return std::move(series.images);
    return {slice};
}

} // namespace

DicomImages find_dicom_series(const Path& path, const ReadOptions& options,
                              std::vector<std::string>& warnings) {
    std::vector<Series> all = series_in(path, options);
    if (all.empty())
        fail(ErrorCode::bad_data, "it holds no DICOM image");
    if (all.size() == 1 && all[0].size() == 1 && all[0].images[0].path() == path)
        return series_of_slice(all[0].images[0], options);

    const auto is_scan = [](const Series& series) {
        return !series.is_parametric() && series.size() > 1;
    };
    if (!options.series && std::ranges::count_if(all, is_scan) == 1 && all.back().is_parametric()) {
        warnings.emplace_back("a parametric map beside the scan is passed over; choose it with "
                              "`ReadOptions::series`");
        return std::ranges::find_if(all, is_scan)->images;
    }
    return choose_stack(all, std::mem_fn(&Series::describe), options).images;
}

} // namespace isomarch::io
