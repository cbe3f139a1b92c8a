#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/array.hpp"
#include "engine/io/volume/formats.hpp"

namespace isomarch::io {
namespace {

/// From a word like `256x256x128` or `foot256x256x128`.
std::optional<Int3> size_in(std::string_view word) {
    auto lengths =
        split(word.substr(std::min(word.find_first_of(decimal_digits), word.size())), "x");
    if (lengths.size() != 3)
        return std::nullopt;
    Int3 size{};
    for (int axis = 0; axis < 3; ++axis)
        if (size[axis] = to_number<int>(lengths[axis]).value_or(0); size[axis] == 0)
            return std::nullopt;
    return size;
}

std::optional<SampleType> type_in(std::string_view word) {
    using enum SampleType;
    if (const auto type = sample_type_named(word))
        return type;
    return look_up<SampleType>(word, {{"uchar", uint8},
                                      {"ushort", uint16},
                                      {"short", int16},
                                      {"float", float32},
                                      {"double", float64}});
}

RawOptions complete_from_name(RawOptions raw, const Path& path) {
    RawOptions named;
    const std::string stem = lower_case(utf8(path.stem()));
    std::string_view previous;
    for (std::string_view word : split(stem, "_-. ")) {
        if (word == "be" || word == "msb" || word == "bigendian" ||
            (previous == "big" && word == "endian"))
            named.byte_order = ByteOrder::big;
        previous = word;
        if (const auto front = word.substr(0, word.size() - 2);
            (word.ends_with("be") || word.ends_with("le")) && type_in(front)) {
            named.byte_order = word.ends_with("be") ? ByteOrder::big : ByteOrder::little;
            word = front;
        }
        if (const auto size = size_in(word))
            named.size = size;
        if (const auto type = type_in(word))
            named.type = type;
    }
    return {raw.size ? raw.size : named.size, raw.type ? raw.type : named.type,
            raw.byte_order ? raw.byte_order : named.byte_order, raw.offset};
}

} // namespace

Source open_raw(const Path& path, const ReadOptions& options) {
    const auto [size, type, byte_order, offset] = complete_from_name(options.raw, path);
    if (!size || !type)
        fail(ErrorCode::ambiguous,
             "a raw file does not describe itself; give {}{}{}, or open its .mhd or .nhdr header "
             "if it has one",
             size ? "" : "`RawOptions::size`", size || type ? "" : " and ",
             type ? "" : "`RawOptions::type` (uint8, int16, float32 and so on)");

    const auto [x, y, z] = *size;
    const std::vector<Axis> axes{{Role::x, x}, {Role::y, y}, {Role::z, z}};
    const std::uint64_t needed = byte_count(axes, *type);
    const std::uint64_t file_size = InputFile(path).size();
    if (offset > file_size || file_size - offset != needed)
        fail(ErrorCode::bad_data,
             "it has {} bytes, but {} x {} x {} {} samples at offset {} take {}; it is truncated, "
             "or needs another `RawOptions::size`, `RawOptions::type` or `RawOptions::offset`",
             file_size, x, y, z, name(*type), offset, needed);
    return open_array({.type = *type}, axes,
                      {path, offset, Encoding::binary, byte_order.value_or(ByteOrder::little)},
                      options);
}

} // namespace isomarch::io
