#include "engine/io/volume/formats.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/folder.hpp"

#include <fmt/ranges.h>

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
    Format{"cube", ".cube .cub", open_cube},
    Format{"MGH", ".mgh .mgz .mgh.gz", open_mgh},
    Format{"MetaImage", ".mha .mhd", open_metaimage},
    Format{"MRC", ".mrc .mrc.gz .map .map.gz .ccp4 .ccp4.gz .rec .rec.gz", open_mrc},
    Format{"NIfTI", ".nii .nii.gz .hdr .hdr.gz .img .img.gz", open_nifti},
    Format{"NRRD", ".nrrd .nhdr", ISOMARCH_WITH_NRRD ? open_nrrd : nullptr},
    Format{"NumPy", ".npy .npy.gz", open_npy},
    Format{"PNG", ".png", ISOMARCH_WITH_PNG ? open_png : nullptr, true},
    Format{"raw", ".raw", open_raw},
    Format{"TIFF", ".tif .tiff .btf", ISOMARCH_WITH_TIFF ? open_tiff : nullptr, true},
    Format{"VTK", ".vtk", open_vtk},
    Format{"XML", ".vti", ISOMARCH_WITH_XML ? open_vti : nullptr},
    Format{"ZIP", ".zip", ISOMARCH_WITH_ZIP ? dicom.open : nullptr},
};
// clang-format on

const Format* volume_format_of(const Path& path) {
    for (const Format& format : formats)
        for (const std::string_view extension : split(format.extensions))
            if (has_ending(path, extension))
                return &format;
    return nullptr;
}

Open& reader(const Format& format) {
    if (!format.open)
        refuse_left_out(format.name, format.name);
    return *format.open;
}

bool is_numbered(const Path& path) {
    const Format* format = volume_format_of(path);
    return format != nullptr && format->numbered;
}

std::vector<SliceSeries> slice_series_in(const Path& folder) {
    std::vector<Path> files = list_files(folder);
    std::erase_if(files, std::not_fn(is_numbered));
    return find_slice_series(files);
}

std::vector<Path> ome_sets_in([[maybe_unused]] const Path& folder) {
#if ISOMARCH_WITH_TIFF
    std::vector<Path> files = list_files(folder);
    std::erase_if(files,
                  [](const Path& file) { return !is_numbered(file) || has_ending(file, ".png"); });
    return ome_sets_among(files);
#else
    return {};
#endif
}

Source open_folder(const Path& folder, const ReadOptions& options) {
    if (std::ranges::any_of(list_files(folder), is_dicom))
        return reader(dicom)(folder, options);
    const std::vector<Path> sets = ome_sets_in(folder);
    if (sets.size() == 1)
        return reader(*volume_format_of(sets[0]))(sets[0], options);

    std::vector<SliceSeries> all =
        sets.empty() ? slice_series_in(folder) : std::vector<SliceSeries>();
    std::ranges::transform(sets, std::back_inserter(all),
                           [](const Path& first) { return SliceSeries{{first}, {0}}; });
    if (!all.empty()) {
        const auto describe = [](const SliceSeries& series) {
            return series.describe(reader(*volume_format_of(series.files[0])));
        };
        const SliceSeries& series = choose_stack(all, describe, options);
        Open& open = reader(*volume_format_of(series.files[0]));
        return sets.empty()
                   ? open_slices(series, open, options)
                   : open(series.files[0], {.frame = options.frame, .channel = options.channel});
    }
    if (std::ranges::any_of(list_files(folder, dicom_folder_depth), is_dicom))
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

/// Some scanners call DICOM slices .img, which is otherwise the half of a pair with a .hdr.
bool is_misnamed_dicom(const Path& path) {
    const auto has_header = [&](const char* ending) {
        return exists(Path(path).replace_extension(ending));
    };
    return has_ending(path, ".img") && !has_header(".hdr") && !has_header(".HDR") && is_dicom(path);
}

[[noreturn]] void refuse_ending(const Path& path) {
    const std::string ending = lower_case(utf8(path.extension()));
    const bool may_be_bare =
        ending.empty() || ending == ".bin" || ending == ".dat" || ending == ".vol";
    fail(ErrorCode::unsupported, "{}. {}A volume ends in {}", unknown_ending,
         may_be_bare ? "If it holds bare samples, give `RawOptions::size` and `RawOptions::type`. "
                     : "",
         fmt::join(volume_extensions(), " "));
}

} // namespace

void refuse_left_out(std::string_view option, std::string_view what) {
    fail(ErrorCode::unsupported,
         "this build cannot read {}; install its library and build with -DISOMARCH_WITH_{}=ON",
         what, option);
}

Source open_source(const Path& path, const ReadOptions& options) {
    if (is_directory(path))
        return open_folder(path, options);
    if (InputFile(path).size() == 0)
        fail(ErrorCode::bad_data, "the file is empty");
    if (options.raw.size)
        return open_raw(path, options);
    if (const Format* format = volume_format_of(path);
        format != nullptr && !is_misnamed_dicom(path))
        return format->numbered ? open_slice_or_stack(path, reader(*format), options)
                                : reader(*format)(path, options);
    if (is_dicom(path))
        return reader(dicom)(path, options);
    refuse_ending(path);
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
