#include "engine/io/volume/stack.hpp"

#include "engine/core/samples.hpp"
#include "engine/io/files/text.hpp"

#include <algorithm>

namespace isomarch::io {
namespace {

Bytes read_part(const Part& part, const Region& box, bool rescale) {
    return naming_file(part.file, [&] {
        return rescale ? to_bytes(read_values(part.source, box)) : part.source.read(box);
    });
}

std::string shape_of(const VolumeInfo& info) {
    return fmt::format("{} x {} {}", info.grid.size[0], info.grid.size[1], name(info.type));
}

/// A number of file names, made one by one so that an absurd number costs nothing.
struct Names {
    std::int64_t count;
    std::function<std::string(std::int64_t)> at;
};

std::optional<Names> expand_pattern(std::string_view value) {
    const std::size_t percent = value.find('%');
    const std::size_t letter = value.find_first_not_of(decimal_digits, percent + 1);
    if (percent == std::string_view::npos || letter == std::string_view::npos ||
        value[letter] != 'd')
        return std::nullopt;
    const auto words = split(value.substr(letter));
    if (words.size() < 4)
        return std::nullopt;
    const auto first = parse_number<int>("the first file number", words[1]);
    const auto last = parse_number<int>("the last file number", words[2]);
    const auto step = parse_number<int>("the step between file numbers", words[3]);
    const int width =
        to_number<std::uint8_t>(value.substr(percent + 1, letter - percent - 1)).value_or(0);
    return Names{step == 0 ? 0 : (std::int64_t{last} - first) / step + 1, [=](std::int64_t i) {
                     return fmt::format("{}{:0>{}}{}", value.substr(0, percent), first + i * step,
                                        width, words[0].substr(1));
                 }};
}

Names data_file_names(const Path& header, std::string_view value, std::uint64_t list_offset) {
    if (auto names = expand_pattern(value))
        return *names;
    std::vector<std::string> names;
    if (std::string_view rest = value; take_word(rest) != "LIST") {
        names.emplace_back(value);
    } else {
        for (InputFile file(header); list_offset < file.size();)
            if (std::string name = file.line(list_offset); !name.empty())
                names.push_back(std::move(name));
    }
    return {std::ssize(names), [=](std::int64_t i) { return names[i]; }};
}

} // namespace

std::vector<double> read_values(const Source& source, const Region& box) {
    VolumeInfo info = source.info;
    info.grid = {box.size};
    return visit_samples(Volume(info, source.read(box)), [&](auto stored) {
        std::vector<double> values(stored.size());
        std::ranges::transform(stored, values.begin(),
                               [&](auto sample) { return physical_value(sample, info); });
        return values;
    });
}

Source stack(std::vector<Part> parts) {
    VolumeInfo info = parts.at(0).source.info;
    Access access = Access::direct;
    std::int64_t depth = 0;
    bool rescale = false;
    for (const auto& [file, source] : parts) {
        if (shape_of(source.info) != shape_of(info))
            fail(ErrorCode::bad_data, "its slices differ: one in {} is {}, and one in {} is {}",
                 parts[0].file.filename().string(), shape_of(info), file.filename().string(),
                 shape_of(source.info));
        depth += source.info.grid.size[2];
        rescale |= source.info.slope != info.slope || source.info.intercept != info.intercept;
        if (source.access != Access::direct)
            access = Access::decode_parts;
    }
    info.grid.size[2] = axis_length(depth);
    if (rescale)
        info = derived_from(info, SampleType::float64);

    Source whole{info, access, {}, {}, parts[0].source.warnings};
    whole.read = [parts = std::move(parts), rescale, type = info.type](const Region& box) {
        Bytes bytes;
        int first = box.origin[2]; // Counted from the current part.
        for (const Part& part : parts) {
            const int part_depth = part.source.info.grid.size[2];
            Region share = box;
            share.origin[2] = std::max(first, 0);
            share.size[2] = std::min(first + box.size[2], part_depth) - share.origin[2];
            first -= part_depth;
            if (share.size[2] <= 0)
                continue;
            const Bytes samples = read_part(part, share, rescale);
            // Not before a part has proved its header right.
            bytes.reserve(byte_count(box.size, type));
            bytes.insert(bytes.end(), samples.begin(), samples.end());
        }
        return bytes;
    };
    return whole;
}

Source open_data_files(const VolumeInfo& info, std::vector<Axis> axes, const Path& header,
                       std::string_view value, std::uint64_t list_offset,
                       const std::function<Storage(const Path&, std::uint64_t size)>& storage_in,
                       const ReadOptions& options) {
    const Names names = data_file_names(header, value, list_offset);
    const auto open = [&](std::int64_t index, const ReadOptions& within_file) {
        const Path file = header.parent_path() / names.at(index);
        const Storage storage = storage_in(file, byte_count(axes, info.type));
        return Part{file, open_array(info, axes, storage, within_file)};
    };
    if (names.count == 1)
        return open(0, options).source;

    Axis& slowest = axes.back();
    if (slowest.role == Role::frame && slowest.length == names.count) {
        slowest.length = 1;
        return open(choose_frame(options, names.count), {.channel = options.channel}).source;
    }
    if (slowest.role != Role::z || names.count < 1 || slowest.length % names.count != 0)
        fail(ErrorCode::bad_data,
             "its {} data files are neither its time points nor equal shares of its slices",
             names.count);
    slowest.length /= names.count;
    std::vector<Part> parts;
    while (std::ssize(parts) < names.count)
        parts.push_back(open(std::ssize(parts), options));
    return stack(std::move(parts));
}

} // namespace isomarch::io
