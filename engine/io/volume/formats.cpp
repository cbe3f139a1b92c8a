#include "engine/io/volume/formats.hpp"

#include "engine/io/files/text.hpp"
#include "engine/io/volume/folder.hpp"

#include <algorithm>

namespace isomarch {
namespace io {
namespace {

struct Format {
    std::string_view name;
    std::string_view extensions;
    /// Null if the build leaves the format out.
    Open* open;
    /// Whether a file may be one of many numbered slices.
    bool numbered = false;
};

// clang-format off
constexpr Format dicom{"DICOM", ".dcm .dicom .ima", ISOMARCH_WITH_DICOM ? open_dicom : nullptr};
constexpr std::array formats{
    dicom,
    Format{"MetaImage", ".mha .mhd", open_metaimage},
    Format{"MRC", ".mrc .mrc.gz .map .map.gz .ccp4 .ccp4.gz .rec .rec.gz", open_mrc},
    Format{"NIfTI", ".nii .nii.gz .hdr .hdr.gz .img .img.gz", open_nifti},
    Format{"NRRD", ".nrrd .nhdr", ISOMARCH_WITH_NRRD ? open_nrrd : nullptr},
    Format{"NumPy", ".npy .npy.gz", open_npy},
    Format{"PNG", ".png", ISOMARCH_WITH_PNG ? open_png : nullptr, true},
    Format{"raw", ".raw", open_raw},
    Format{"TIFF", ".tif .tiff .btf", ISOMARCH_WITH_TIFF ? open_tiff : nullptr, true},
    Format{"VTK", ".vtk", open_vtk},
};
// clang-format on

const Format* format_of(const Path& path) {
    for (const Format& format : formats)
        for (const std::string_view extension : split(format.extensions))
            if (has_ending(path, extension))
                return &format;
    return nullptr;
}

Open& reader(const Format& format) {
    if (!format.open)
        fail(ErrorCode::unsupported,
             "this build cannot read {0}; install its library and build with "
             "-DISOMARCH_WITH_{0}=ON",
             format.name);
    return *format.open;
}

bool is_numbered(const Path& path) {
    const Format* format = format_of(path);
    return format != nullptr && format->numbered;
}

std::vector<SliceSeries> slice_series_in(const Path& folder) {
    std::vector<Path> files = list_files(folder);
    std::erase_if(files, std::not_fn(is_numbered));
    return find_slice_series(files);
}

Source open_folder(const Path& folder, const ReadOptions& options) {
    if (std::ranges::any_of(list_files(folder), is_dicom))
        return reader(dicom)(folder, options);
    std::vector<SliceSeries> all = slice_series_in(folder);
    if (!all.empty()) {
        const SliceSeries& series = choose_stack(all, options);
        return open_slices(series, reader(*format_of(series.files[0])), options);
    }
    if (!find_dicom_files(folder).empty())
        return reader(dicom)(folder, options);
    fail(ErrorCode::bad_data, "the folder holds no DICOM files and no numbered TIFF or PNG slices");
}

Source open_slice_or_stack(const Path& path, Open& open, const ReadOptions& options) {
    Source alone = open(path, options);
    if (alone.info.grid.size[2] > 1)
        return alone;
    for (const SliceSeries& series : slice_series_in(folder_of(path)))
        if (std::ranges::count(series.files, path.filename(), &Path::filename) != 0)
            return open_slices(series, open, options);
    return alone;
}

} // namespace

Source open_source(const Path& path, const ReadOptions& options) {
    if (is_directory(path))
        return open_folder(path, options);
    if (InputFile(path).size() == 0)
        fail(ErrorCode::bad_data, "the file is empty");
    if (options.raw.size)
        return open_raw(path, options);
    if (const Format* format = format_of(path))
        return format->numbered ? open_slice_or_stack(path, reader(*format), options)
                                : reader(*format)(path, options);
    if (is_dicom(path))
        return reader(dicom)(path, options);
    fail(ErrorCode::unsupported,
         "its extension is not that of a known volume format; if it holds bare samples, give "
         "`RawOptions::size` and `RawOptions::type`");
}

} // namespace io

std::vector<std::string> volume_extensions() {
    std::vector<std::string> extensions;
    for (const io::Format& format : io::formats)
        if (format.open)
            for (const std::string_view extension : io::split(format.extensions))
                extensions.emplace_back(extension);
    return extensions;
}

} // namespace isomarch
