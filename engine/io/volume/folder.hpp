#pragma once

#include "engine/io/volume/formats.hpp"

#include <algorithm>

// Finding the files of one volume among those of a folder.

namespace isomarch::io {

Path folder_of(const Path& file);
/// The files that are not hidden, sorted, also from `depth` levels of folders below.
std::vector<Path> list_files(const Path& folder, int depth = 0);

bool is_dicom(const Path& file);
/// Those of the folder itself or, if it has none, those of the folders below it.
std::vector<Path> find_dicom_files(const Path& folder);

/// Files whose names differ in just one number, in the order of that number.
struct SliceSeries {
    std::vector<Path> files;
    std::vector<std::int64_t> numbers;

    std::size_t size() const { return files.size(); }
    std::string description() const;
};

std::vector<SliceSeries> find_slice_series(const std::vector<Path>& files);
Source open_slices(const SliceSeries& series, Open& open, const ReadOptions& options);

/// The series that `options` choose. Lone images beside real stacks are strays, and are removed.
template <typename Series>
Series& choose_stack(std::vector<Series>& all, const ReadOptions& options) {
    const auto is_lone = [](const Series& series) { return series.size() == 1; };
    if (!std::ranges::all_of(all, is_lone))
        std::erase_if(all, is_lone);
    std::vector<std::string> descriptions(all.size());
    std::ranges::transform(all, descriptions.begin(), &Series::description);
    return all[choose_series(options, descriptions)];
}

} // namespace isomarch::io
