#include "engine/bindings/c/convert.hpp"

#include <isomarch/cpu.hpp>
#include <isomarch/volume_file.hpp>

using namespace isomarch;
using namespace isomarch::c;

namespace {

template <typename T>
std::optional<std::array<T, 3>> unless_zeros(const T* three) {
    return triple(three) == std::array<T, 3>{} ? std::nullopt : std::optional(triple(three));
}

ReadOptions read_options_from(const isomarch_read_options* given) {
    const auto options = read_struct(given, "options");
    ReadOptions ours{if_given(options.series), if_given(options.frame), if_given(options.channel),
                     unless_zeros(options.spacing)};
    ours.raw = {.size = unless_zeros(options.raw_size), .offset = options.raw_offset};
    if (options.raw_type != 0)
        ours.raw.type = type_from(options.raw_type);
    if (options.raw_endian != ISOMARCH_ENDIAN_AUTO)
        ours.raw.byte_order =
            choice(options.raw_endian, std::array{ByteOrder::little, ByteOrder::big}, "raw_endian",
                   ISOMARCH_ENDIAN_LITTLE);
    ours.axes = choice(options.axes, std::array{AxisOrder::zyx, AxisOrder::xyz}, "axes");
    ours.flip = {options.flip[0] != 0, options.flip[1] != 0, options.flip[2] != 0};
    return ours;
}

} // namespace

isomarch_status isomarch_volume_create(const isomarch_volume_info* info, const void* samples,
                                       isomarch_volume** volume) {
    return create(volume, [&] {
        const Volume view = view_of(from_c(info), samples);
        return Volume(view.info(), {view.bytes().begin(), view.bytes().end()});
    });
}

isomarch_status isomarch_volume_view(const isomarch_volume_info* info, const void* samples,
                                     isomarch_volume** volume) {
    return create(volume, [&] { return view_of(from_c(info), samples); });
}

isomarch_status isomarch_volume_load(const char* path, const isomarch_read_options* options,
                                     isomarch_volume** volume) {
    return create(volume, [&] { return load_volume(path_from(path), read_options_from(options)); });
}

void isomarch_volume_destroy(isomarch_volume* volume) {
    delete volume;
}

isomarch_status isomarch_volume_get_info(const isomarch_volume* volume,
                                         isomarch_volume_info* info) {
    return guarded(
        [&] { write_struct(info, to_c(required(volume, "volume").object.info()), "info"); });
}

isomarch_status isomarch_volume_get_samples(const isomarch_volume* volume, const void** samples) {
    return guarded(
        [&] { required(samples, "samples") = required(volume, "volume").object.bytes().data(); });
}

isomarch_status isomarch_extract_on_cpu(const isomarch_volume* volume,
                                        const isomarch_extract_options* options,
                                        isomarch_mesh** mesh) {
    return create(mesh, [&] {
        return handle_of(extract_on_cpu(required(volume, "volume").object, from_c(options)));
    });
}
