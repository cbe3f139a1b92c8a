#include "engine/io/volume/common/array.hpp"

#include "engine/core/volume/samples.hpp"
#include "engine/io/files/decoder.hpp"
#include "engine/io/volume/common/decode.hpp"

#include <algorithm>
#include <cstring>

namespace isomarch::io {
namespace {

/// Gives `count` bytes of the array from an offset on, valid until the next call.
using Fetch = std::function<const std::byte*(std::uint64_t offset, std::uint64_t count)>;

/// Collects a box of `T`s in storage order, fetching about a megabyte of rows at a time.
template <typename T>
Bytes gather(const Layout& layout, const Region& box, const Fetch& fetch) {
    Int3 order{0, 1, 2};
    std::ranges::stable_sort(order, {}, [&](int axis) { return layout.strides[axis] - 1; });
    const auto [fast, middle, slow] = order;
    const std::array<std::size_t, 3> steps{sizeof(T), sizeof(T) * box.size[0],
                                           sizeof(T) * box.size[0] * box.size[1]};
    const int rows_per_fetch = 1 + int((1 << 20) / (layout.strides[middle] + 1));

    Bytes bytes(byte_count(box.size, layout.type));
    Int3 band = box.size;
    band[slow] = 1;
    const std::byte* fetched = nullptr;
    for (int slice = 0; slice < box.size[slow]; ++slice)
        for (int row = 0; row < box.size[middle]; ++row) {
            if (row % rows_per_fetch == 0) {
                band[middle] = std::min(rows_per_fetch, box.size[middle] - row);
                fetched = fetch(layout.offset(box.origin) + slice * layout.strides[slow] +
                                    row * layout.strides[middle],
                                layout.extent(band));
            }
            const std::byte* from = fetched + row % rows_per_fetch * layout.strides[middle];
            std::byte* to = &bytes[slice * steps[slow] + row * steps[middle]];
            const std::size_t from_step = layout.strides[fast];
            const std::size_t to_step = steps[fast];
            const std::size_t count = box.size[fast];
            for (std::size_t i = 0; i < count; ++i)
                std::memcpy(to + i * to_step, from + i * from_step, sizeof(T));
        }
    return bytes;
}

Bytes gather(const Layout& layout, const Region& box, const Fetch& fetch) {
    return visit_type(layout.type, [&]<typename T>(T) { return gather<T>(layout, box, fetch); });
}

/// `file` has a `read` of any bytes, and the array starts at `start`.
template <typename File>
Bytes read_in_place(const Layout& layout, File&& file, std::uint64_t start, const Region& box) {
    Bytes buffer;
    const Fetch fetch = [&](std::uint64_t offset, std::uint64_t count) {
        buffer.resize(count);
        file.read(start + offset, buffer);
        return buffer.data();
    };
    if (!layout.is_run(box.size))
        return gather(layout, box, fetch);
    fetch(layout.offset(box.origin), layout.extent(box.size));
    return buffer;
}

Bytes read_encoded(const Layout& layout, const Storage& storage, const Region& box) {
    const std::uint64_t first = layout.offset(box.origin);
    Bytes run = decode(storage, layout.type, {first, layout.extent(box.size), layout.array_size});
    if (layout.is_run(box.size))
        return run;
    return gather(layout, box,
                  [&](std::uint64_t offset, std::uint64_t) { return &run[offset - first]; });
}

} // namespace

Storage Storage::maybe_gzipped(const Path& file, std::uint64_t offset, ByteOrder byte_order) {
    if (is_gzip(file))
        return {file, 0, Encoding::deflate, byte_order, offset};
    return {file, offset, Encoding::binary, byte_order};
}

Bytes gather(const Layout& layout, const Region& box, std::span<const std::byte> array) {
    return gather(layout, box, [&](std::uint64_t offset, std::uint64_t) { return &array[offset]; });
}

Source open_array(VolumeInfo info, const std::vector<Axis>& axes, const Storage& storage,
                  const ReadOptions& options) {
    check_backing(storage, info.type, byte_count(axes, info.type));
    const Layout layout = lay_out(axes, info.type, options);
    info.grid.size = layout.size;
    const bool in_slabs = storage.encoding == Encoding::deflate &&
                          layout.extent(layout.size) > options.max_kept_bytes;
    if (!in_slabs && (storage.encoding == Encoding::deflate || storage.encoding == Encoding::bzip2))
        check_decoded_size(storage.skip + layout.array_size);
    const Access decoding = in_slabs ? Access::decode_parts : Access::decode_all;
    const Access access = storage.encoding == Encoding::binary ? Access::direct : decoding;
    const auto read = [=, opened =
                              std::make_shared<std::optional<DeflatedArray>>()](const Region& box) {
        if (access == Access::direct)
            return read_in_place(layout, InputFile(storage.file), storage.offset, box);
        if (access == Access::decode_all)
            return read_encoded(layout, storage, box);
        return read_in_place(
            layout, *opened ? **opened : opened->emplace(storage, layout.array_size), 0, box);
    };
    return {std::move(info), access, [=](const Region& box) {
                Bytes bytes = read(box);
                to_native(bytes, layout.type,
                          storage.encoding == Encoding::text ? native_order : storage.byte_order);
                return bytes;
            }};
}

} // namespace isomarch::io
