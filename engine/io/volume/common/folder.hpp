#pragma once

#include "engine/io/volume/formats.hpp"

#include <algorithm>

// Finding the files of one volume among those of a folder.

namespace isomarch::io {

Path folder_of(const Path& file);
/// The files that are not hidden, sorted, also from `depth` levels of folders below.
std::vector<Path> list_files(const Path& folder, int depth = 0);

bool is_dicom(const Path& file);
/// The same for a file of that name that begins with `head`, which is this long unless it is cut.
bool begins_like_dicom(const Path& name, std::string_view head);
inline constexpr std::size_t dicom_head_size = 132;
/// How many levels of folders are searched below one that has no images itself.
inline constexpr int dicom_folder_depth = 6;

/// Files whose names differ in just one number, in the order of that number.
struct SliceSeries {
    std::vector<Path> files;
    std::vector<std::int64_t> numbers;

    std::size_t size() const { return files.size(); }
    SeriesInfo describe(Open& open) const;
};

std::vector<SliceSeries> find_slice_series(const std::vector<Path>& files);
Source open_slices(const SliceSeries& series, Open& open, const ReadOptions& options);

/// The series that `options` choose. Lone images beside real stacks are strays, and are removed.
template <typename Series, typename Describe>
Series& choose_stack(std::vector<Series>& all, const Describe& describe,
                     const ReadOptions& options) {
    const auto is_lone = [](const Series& series) { return series.size() == 1; };
    if (!std::ranges::all_of(all, is_lone))
        std::erase_if(all, is_lone);
    if (all.size() == 1 && options.series.value_or(0) == 0)
        return all[0];
    std::vector<SeriesInfo> list;
    for (const Series& series : all)
        if (SeriesInfo& info = list.emplace_back(describe(series)); info.number < 0)
            info.number = int(list.size()) - 1;
    return all[choose_series(options, list)];
}

} // namespace isomarch::io
