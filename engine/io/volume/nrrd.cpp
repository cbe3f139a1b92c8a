#include "compute/base/system/platform.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/data_files.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/formats.hpp"
#include "engine/io/volume/slicer_segments.hpp"

#include <teem/nrrd.h>

#include <algorithm>
#include <cmath>
#include <mutex>

// teem parses the fields. It never sees a file, since it would load every sample at once.

namespace isomarch::io {
namespace {

struct HeaderText {
    std::string fields;
    std::optional<std::string> data_file;
    /// Where the samples, or the list of data files, begin.
    std::uint64_t end = 0;
    SegmentKeys segments{};
};

HeaderText read_header(const Path& path) {
    InputFile file(path);
    HeaderText header{.fields = {}, .data_file = {}, .end = file.text_start()};
    if (file.text(header.end, 7) != "NRRD000")
        fail(ErrorCode::bad_data, "it does not begin with a NRRD header");
    for (std::string line; !(line = file.line(header.end)).empty();) {
        const std::size_t colon = std::min(line.find(':'), line.size());
        const std::string key = lower_case(line.substr(0, colon));
        if (key.starts_with("segment") && line.substr(colon).starts_with(":="))
            header.segments[key] = line.substr(colon + 2);
        if (line.starts_with('#') || line.substr(colon).starts_with(":=") || key == "content")
            continue;
        if ((key == "data file" || key == "datafile") && colon < line.size()) {
            header.data_file = trim(std::string_view(line).substr(colon + 1));
            if (header.data_file->starts_with("LIST"))
                break;
            continue;
        }
        if (line.size() > 500) // teem quotes lines into buffers of fixed size.
            fail(ErrorCode::bad_data, "its header line \"{}\" is too long", printable(line, 20));
        header.fields += line + '\n';
    }
    std::ranges::replace(header.fields, '\0', '?');
    return header;
}

struct Fields {
    std::unique_ptr<Nrrd, decltype(&nrrdNuke)> nrrd{nrrdNew(), nrrdNuke};
    std::unique_ptr<NrrdIoState, decltype(&nrrdIoStateNix)> io{nrrdIoStateNew(), nrrdIoStateNix};
};

Fields parse_fields(const std::string& text) {
    static std::mutex error_stack; // teem has one for the whole process.
    const std::scoped_lock lock(error_stack);
    const platform::PlainLocale locale;
    Fields fields;
    fields.io->skipData = 1;
    const int verbosity = std::exchange(nrrdStateVerboseIO, 0);
    const int status = nrrdStringRead(fields.nrrd.get(), text.c_str(), fields.io.get());
    nrrdStateVerboseIO = verbosity;
    if (status == 0)
        return fields;
    // The last line of the stack is the cause, after "[nrrd] function: ".
    const std::unique_ptr<char, decltype(&std::free)> stack(biffGetDone(NRRD), std::free);
    std::string_view cause = split(stack.get(), "\n").back();
    take_word(cause, ":");
    fail(ErrorCode::bad_data, "its header is wrong{}", printable(cause, 200));
}

SampleType sample_type(int type) {
    switch (type) {
    case nrrdTypeUChar: return SampleType::uint8;
    case nrrdTypeChar: return SampleType::int8;
    case nrrdTypeUShort: return SampleType::uint16;
    case nrrdTypeShort: return SampleType::int16;
    case nrrdTypeUInt: return SampleType::uint32;
    case nrrdTypeInt: return SampleType::int32;
    case nrrdTypeULLong: return SampleType::uint64;
    case nrrdTypeLLong: return SampleType::int64;
    case nrrdTypeFloat: return SampleType::float32;
    case nrrdTypeDouble: return SampleType::float64;
    default: fail(ErrorCode::unsupported, "its samples are blocks, not numbers");
    }
}

Encoding encoding(const NrrdEncoding* stated) {
    using enum Encoding;
    if (const auto known = look_up<Encoding>(
            lower_case(stated->name),
            {{"raw", binary}, {"ascii", text}, {"gzip", deflate}, {"bzip2", bzip2}}))
        return *known;
    fail(ErrorCode::unsupported, "its encoding is {}; save it as raw or gzip", stated->name);
}

bool has_direction(const NrrdAxisInfo& axis) {
    return !std::isnan(axis.spaceDirection[0]);
}

std::vector<Axis> axes_of(const Nrrd& nrrd) {
    const std::span stated(nrrd.axis, nrrd.dim);
    const bool has_directions = std::ranges::any_of(stated, has_direction);
    const auto may_be_space = [&](const NrrdAxisInfo& axis) {
        return has_directions ? has_direction(axis)
                              : axis.kind == nrrdKindUnknown || axis.kind == nrrdKindDomain ||
                                    axis.kind == nrrdKindSpace;
    };
    // Without kinds, a short first axis of four is taken for colours.
    const bool colours_first = std::ranges::count_if(stated, may_be_space) > 3 && !has_directions &&
                               stated[0].kind == nrrdKindUnknown && stated[0].size <= 4;
    std::vector<Axis> axes;
    int space_axes = 0;
    for (const NrrdAxisInfo& axis : stated) {
        Role role = axis.kind == nrrdKindTime ? Role::frame : Role::channel;
        if (may_be_space(axis) && !(colours_first && axes.empty()))
            role = std::min(Role(space_axes++), Role::frame);
        axes.push_back({role, std::int64_t(axis.size)});
    }
    if (space_axes < 2)
        fail(ErrorCode::unsupported, "it has {} axes in space, and a volume needs 3", space_axes);
    return axes;
}

/// For an axis that has only `axis mins` and `axis maxs`. Like teem, it assumes cells, not nodes.
void place_between_ends(const NrrdAxisInfo& axis, double& step, double& origin) {
    const bool on_nodes = axis.center == nrrdCenterNode;
    step = (axis.max - axis.min) / double(axis.size - (on_nodes ? 1 : 0));
    origin = axis.min + (on_nodes ? 0 : step / 2);
}

Space patient_space(int space) {
    switch (space) {
    case nrrdSpaceRightAnteriorSuperior:
    case nrrdSpaceRightAnteriorSuperiorTime: return Space::ras;
    case nrrdSpaceLeftPosteriorSuperior:
    case nrrdSpaceLeftPosteriorSuperiorTime: return Space::lps;
    case nrrdSpaceLeftAnteriorSuperior:
    case nrrdSpaceLeftAnteriorSuperiorTime: return Space::las;
    default: return Space::unknown;
    }
}

VolumeInfo describe(const Nrrd& nrrd, const std::vector<Axis>& axes) {
    VolumeInfo info{.type = sample_type(nrrd.type), .space = patient_space(nrrd.space)};
    auto& rows = info.grid.to_world.rows;
    const unsigned space = std::min(nrrd.spaceDim, 3U);
    const char* units = nrrd.spaceUnits[0];
    for (unsigned row = 0; row < space; ++row)
        rows[row][3] = std::isnan(nrrd.spaceOrigin[row]) ? 0 : nrrd.spaceOrigin[row];
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const NrrdAxisInfo& axis = nrrd.axis[i];
        const int column = int(axes[i].role);
        if (axes[i].role > Role::z)
            continue;
        if (has_direction(axis))
            for (unsigned row = 0; row < space; ++row)
                rows[row][column] = axis.spaceDirection[row];
        else if (!std::isnan(axis.spacing))
            rows[column][column] = axis.spacing;
        else if (std::isfinite(axis.max - axis.min) && axis.size > 1)
            place_between_ends(axis, rows[column][column], rows[column][3]);
        units = units ? units : axis.units;
    }
    info.units = units ? units : "";
    return info;
}

std::uint64_t skip_lines(const Path& path, std::uint64_t offset, unsigned count) {
    InputFile file(path);
    for (; count > 0 && offset < file.size(); --count)
        file.line(offset);
    return offset;
}

} // namespace

Source open_nrrd(const Path& path, const ReadOptions& options) {
    const HeaderText header = read_header(path);
    const Fields fields = parse_fields(header.fields);
    const std::vector<Axis> axes = axes_of(*fields.nrrd);
    VolumeInfo info = describe(*fields.nrrd, axes);
    const auto first_segment = header.segments.lower_bound("segment0_");
    info.holds_labels =
        first_segment != header.segments.end() && first_segment->first.starts_with("segment0_");

    const auto storage_in = [&](const Path& file, std::uint64_t size) {
        const NrrdIoState& io = *fields.io;
        Storage storage{file, skip_lines(file, header.data_file ? 0 : header.end, io.lineSkip),
                        encoding(io.encoding),
                        io.endian == airEndianBig ? ByteOrder::big : ByteOrder::little};
        if (io.byteSkip < 0)
            return at_end(storage, size);
        (io.encoding->isCompression != 0 ? storage.skip : storage.offset) += io.byteSkip;
        return storage;
    };
    const auto open = [&](const ReadOptions& chosen) {
        if (!header.data_file)
            return open_array(info, axes, storage_in(path, byte_count(axes, info.type)), chosen);
        return open_data_files(info, axes, path, *header.data_file, header.end, storage_in, chosen);
    };
    if (!info.holds_labels)
        return open(options);
    byte_count(axes, info.type); // Refuses lengths whose product would wrap.
    return open_slicer_segments(header.segments, axis_length(count_of(Role::channel, axes)),
                                options, open);
}

} // namespace isomarch::io
