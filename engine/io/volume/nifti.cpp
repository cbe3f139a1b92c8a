#include "engine/io/files/decoder.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/formats.hpp"

#include <nifti2_io.h>

#include <algorithm>
#include <cmath>
#include <cstring>

// Only nifti_clib's header functions are used: its loaders print, and turn NaN into 0.

namespace isomarch::io {
namespace {

SampleType nifti_type(int datatype) {
    switch (datatype) {
    case DT_UINT8:
    case DT_RGB24:
    case DT_RGBA32: return SampleType::uint8;
    case DT_INT8: return SampleType::int8;
    case DT_UINT16: return SampleType::uint16;
    case DT_INT16: return SampleType::int16;
    case DT_UINT32: return SampleType::uint32;
    case DT_INT32: return SampleType::int32;
    case DT_UINT64: return SampleType::uint64;
    case DT_INT64: return SampleType::int64;
    case DT_FLOAT32: return SampleType::float32;
    case DT_FLOAT64: return SampleType::float64;
    default:
        fail(ErrorCode::unsupported, "its samples are of type {} ({}); save them as real numbers",
             datatype, nifti_datatype_string(datatype));
    }
}

std::string units(int xyzt_units) {
    switch (XYZT_TO_SPACE(xyzt_units)) {
    case NIFTI_UNITS_METER: return "m";
    case NIFTI_UNITS_MM: return "mm";
    case NIFTI_UNITS_MICRON: return "um";
    default: return {};
    }
}

template <typename Header>
std::vector<Axis> axes_of(const Header& header) {
    if (header.dim[0] < 1 || header.dim[0] > 7)
        fail(ErrorCode::bad_data, "its header gives {} dimensions", +header.dim[0]);
    std::vector<Axis> axes;
    if (header.datatype == DT_RGB24 || header.datatype == DT_RGBA32)
        axes.push_back({Role::channel, header.datatype == DT_RGB24 ? 3 : 4});
    for (int axis = 0; axis < header.dim[0]; ++axis)
        axes.push_back({std::min(Role(axis), Role::channel), header.dim[axis + 1]});
    return axes;
}

template <typename Header>
Affine nifti_to_world(const Header& header, bool is_analyze) {
    Double3 spacing{1, 1, 1};
    for (int axis = 0; axis < 3 && axis < header.dim[0]; ++axis)
        spacing[axis] = std::abs(header.pixdim[axis + 1]);
    Affine affine = Affine::from_spacing(spacing);
    if (is_analyze)
        return affine;

    if (header.sform_code > 0) {
        for (int i = 0; i < 4; ++i) {
            affine.rows[0][i] = header.srow_x[i];
            affine.rows[1][i] = header.srow_y[i];
            affine.rows[2][i] = header.srow_z[i];
        }
    } else if (header.qform_code > 0) {
        // The steps are applied here, since the library would take a step of 0 for 1.
        const nifti_dmat44 pose = nifti_quatern_to_dmat44(
            header.quatern_b, header.quatern_c, header.quatern_d, header.qoffset_x,
            header.qoffset_y, header.qoffset_z, 1, 1, 1, header.pixdim[0]);
        for (int row = 0; row < 3; ++row)
            for (int column = 0; column < 4; ++column)
                affine.rows[row][column] = pose.m[row][column] * (column < 3 ? spacing[column] : 1);
    }
    return affine;
}

/// The other half of a .hdr and .img pair; either may be gzipped.
Path partner(Path path, std::string_view lower, std::string_view upper) {
    if (has_ending(path, ".gz"))
        path.replace_extension();
    for (const std::string_view extension : {lower, upper})
        for (const char* const packed : {"", ".gz", ".GZ"})
            if (Path other = Path(path.replace_extension(extension)).concat(packed); exists(other))
                return other;
    return path.replace_extension(lower);
}

bool is_named(const Path& path, const std::string& extension) {
    return has_ending(path, extension) || has_ending(path, extension + ".gz");
}

template <typename Header>
Source open(const Path& path, const std::string& head, void (*swap)(Header*),
            const ReadOptions& options) {
    Header header{};
    if (head.size() < sizeof header)
        fail(ErrorCode::bad_data, "truncated: it ends within the NIfTI header");
    std::memcpy(&header, head.data(), sizeof header);
    const ByteOrder order = header.sizeof_hdr == sizeof header ? native_order : swapped_order;
    if (order != native_order)
        swap(&header);

    const bool is_analyze = NIFTI_VERSION(header) == 0;
    const bool is_pair = is_named(path, ".hdr");
    if (is_analyze && !is_pair)
        fail(ErrorCode::bad_data, "its header lacks the NIfTI signature");
    VolumeInfo info{.grid = {.to_world = nifti_to_world(header, is_analyze)},
                    .type = nifti_type(header.datatype),
                    .units = is_analyze ? "" : units(header.xyzt_units),
                    .holds_labels = !is_analyze && (header.intent_code == NIFTI_INTENT_LABEL ||
                                                    header.intent_code == NIFTI_INTENT_NEURONAME)};
    if (!is_analyze && (header.sform_code > 0 || header.qform_code > 0))
        info.space = Space::ras;
    if (header.scl_slope != 0 && std::isfinite(header.scl_slope)) {
        info.slope = header.scl_slope;
        info.intercept = std::isfinite(header.scl_inter) ? header.scl_inter : 0;
    }

    if (!(header.vox_offset >= 0 && double(header.vox_offset) < 0x1p60))
        fail(ErrorCode::bad_data, "its header puts the samples at offset {}", +header.vox_offset);
    // Some writers leave the offset at 0 to mean "after the header and its extension flag".
    const auto offset =
        std::max<std::uint64_t>(std::uint64_t(header.vox_offset), is_pair ? 0 : sizeof header + 4);
    const Path samples = is_pair ? partner(path, ".img", ".IMG") : path;
    Source source =
        open_array(info, axes_of(header),
                   has_ending(samples, ".img") ? Storage{samples, offset, {}, order}
                                               : Storage::maybe_gzipped(samples, offset, order),
                   options);
    if (is_analyze && !options.flip[0])
        source.warnings.emplace_back(
            "Analyze files do not say which side is left, and nibabel and SPM read x the other way "
            "round; if the result is mirrored, give `ReadOptions::flip` for x");
    return source;
}

} // namespace

Source open_nifti(const Path& path, const ReadOptions& options) {
    const Path header = is_named(path, ".img") ? partner(path, ".hdr", ".HDR") : path;
    const std::string head = read_head(header, sizeof(nifti_2_header));
    std::int32_t size = 0;
    std::memcpy(&size, head.data(), std::min(head.size(), sizeof size));
    for (int attempt = 0; attempt < 2; ++attempt, nifti_swap_4bytes(1, &size)) {
        if (size == sizeof(nifti_1_header))
            return open(header, head, nifti_swap_as_nifti1, options);
        if (size == sizeof(nifti_2_header))
            return open(header, head, nifti_swap_as_nifti2, options);
    }
    fail(ErrorCode::bad_data, "it does not begin with a NIfTI header");
}

} // namespace isomarch::io
