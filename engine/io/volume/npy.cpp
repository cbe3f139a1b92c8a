#include "engine/io/files/decoder.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/formats.hpp"

#include <algorithm>

namespace isomarch::io {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// The text after `key` in the header, which is a Python dictionary.
std::string_view after(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos)
        fail(ErrorCode::bad_data, "its header lacks '{}'", key);
    return trim(header.substr(colon + 1));
}

SampleType npy_type(std::string_view descr) {
    using enum SampleType;
    const std::string_view code = take_word(descr, "<>|=");
    if (const auto type = look_up<SampleType>(code, {{"b1", boolean},
                                                     {"u1", uint8},
                                                     {"i1", int8},
                                                     {"u2", uint16},
                                                     {"i2", int16},
                                                     {"u4", uint32},
                                                     {"i4", int32},
                                                     {"u8", uint64},
                                                     {"i8", int64},
                                                     {"f2", float16},
                                                     {"f4", float32},
                                                     {"f8", float64}}))
        return *type;
    fail(ErrorCode::unsupported, "its dtype is '{}'; save an array of plain real numbers",
         printable(code));
}

std::vector<Axis> axes_of(std::string_view header) {
    const std::string_view tuple = after(header, "shape");
    const auto words = split(tuple.substr(0, tuple.find(')')), "(, L");
    if (words.size() < 2 || words.size() > 5)
        fail(ErrorCode::unsupported, "it has {} dimensions; save an array of shape (nz, ny, nx)",
             words.size());
    std::vector<Axis> axes;
    axes.reserve(words.size());
    for (const std::string_view word : words)
        axes.push_back({Role::frame, parse_number<std::int64_t>("a length in its shape", word)});
    std::ranges::reverse(axes);
    return axes;
}

/// NumPy does not say which axes are space. They are the last three, or with `channels_last` the
/// three before the last.
void assign_roles(std::vector<Axis>& axes, bool channels_last) {
    if (channels_last)
        axes[0].role = Role::channel;
    const auto space = std::span(axes).subspan(channels_last ? 1 : 0);
    for (std::size_t axis = 0; axis < std::min<std::size_t>(space.size(), 3); ++axis)
        space[axis].role = Role(axis);
}

} // namespace

Source open_npy(const Path& path, const ReadOptions& options) {
    const std::string head = read_head(path, 1 << 16);
    if (!head.starts_with(magic) || head.size() < 12)
        fail(ErrorCode::bad_data, "it does not begin with a NumPy header");
    const int version = std::uint8_t(head[6]);
    if (version < 1 || version > 3)
        fail(ErrorCode::unsupported, "it is in version {} of the NumPy format", version);
    const std::size_t header_start = version == 1 ? 10 : 12;
    std::size_t header_size = 0;
    for (std::size_t i = header_start; i-- > 8;)
        header_size = header_size << 8 | std::uint8_t(head[i]);
    if (header_size > head.size() - header_start)
        fail(ErrorCode::bad_data, "truncated: it ends within the NumPy header");
    const auto header = std::string_view(head).substr(header_start, header_size);

    std::string_view dtype = after(header, "descr");
    dtype = take_word(dtype, "'\"");
    std::vector<Axis> axes = axes_of(header);
    if (axes.size() == 4 && axes[0].length > 1 && axes[3].length > 1 && !options.frame &&
        !options.channel)
        fail(ErrorCode::ambiguous,
             "it has 4 dimensions; choose one of {} along the first with `ReadOptions::frame`, or "
             "one of {} along the last with `ReadOptions::channel`",
             axes[3].length, axes[0].length);
    assign_roles(axes, axes.size() == 5 || (axes.size() == 4 && !options.frame &&
                                            (options.channel || axes[3].length > 1)));
    if (after(header, "fortran_order").starts_with("True"))
        std::ranges::reverse(axes);

    const ByteOrder order = dtype.starts_with('>') ? ByteOrder::big : ByteOrder::little;
    return open_array({.type = npy_type(dtype)}, axes,
                      Storage::maybe_gzipped(path, header_start + header_size, order), options);
}

} // namespace isomarch::io
