#include "engine/io/volume/common/stack.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/core/volume/samples.hpp"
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
                 utf8(parts[0].file.filename()), shape_of(info), utf8(file.filename()),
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

} // namespace isomarch::io
