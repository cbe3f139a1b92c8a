#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/data_files.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/formats.hpp"

#include <algorithm>
#include <map>

namespace isomarch::io {
namespace {

/// The `Key = value` lines, of which ElementDataFile is the last.
class MetaHeader {
public:
    explicit MetaHeader(const Path& path) {
        InputFile file(path);
        for (end_ = file.text_start(); !fields_.contains("elementdatafile");) {
            if (end_ == file.size())
                fail(ErrorCode::bad_data, "truncated: its header ends before ElementDataFile");
            const std::string text = file.line(end_);
            const std::string_view line = text;
            if (const std::size_t equals = line.find('='); equals != std::string_view::npos)
                fields_[lower_case(trim(line.substr(0, equals)))] = trim(line.substr(equals + 1));
            else if (printable(line, line.size()) != line && !line.starts_with('#'))
                fail(ErrorCode::bad_data, "its header turns binary before ElementDataFile");
        }
    }

    std::uint64_t end() const { return end_; }

    /// The value of the first of `keys`, which are synonyms, that is present.
    std::string_view text(std::string_view keys, std::string_view fallback = {}) const {
        for (const std::string_view key : split(keys))
            if (const auto field = fields_.find(lower_case(key)); field != fields_.end())
                return field->second;
        return fallback;
    }

    bool flag(std::string_view keys, std::string_view fallback = "False") const {
        const std::string value = lower_case(text(keys, fallback));
        const auto flag =
            look_up<bool>(value, {{"true", true}, {"1", true}, {"false", false}, {"0", false}});
        if (!flag)
            fail(ErrorCode::bad_data, "{} should be True or False", split(keys)[0]);
        return *flag;
    }

    template <typename T>
    std::vector<T> numbers(std::string_view keys, std::size_t count,
                           std::string_view fallback = {}) const {
        return parse_numbers<T>(split(keys)[0], text(keys, fallback), count);
    }

private:
    std::map<std::string, std::string> fields_;
    std::uint64_t end_ = 0;
};

SampleType meta_type(std::string_view element_type) {
    using enum SampleType;
    std::string key = lower_case(element_type);
    if (key.ends_with("_array"))
        key.erase(key.rfind('_'));
    if (const auto type = look_up<SampleType>(key, {{"met_uchar", uint8},
                                                    {"met_char", int8},
                                                    {"met_ushort", uint16},
                                                    {"met_short", int16},
                                                    {"met_uint", uint32},
                                                    {"met_int", int32},
                                                    {"met_ulong", uint32},
                                                    {"met_long", int32},
                                                    {"met_ulong_long", uint64},
                                                    {"met_long_long", int64},
                                                    {"met_float", float32},
                                                    {"met_double", float64}}))
        return *type;
    fail(ErrorCode::bad_data, "its ElementType \"{}\" is unknown", printable(element_type));
}

Affine to_world(const MetaHeader& header, std::size_t dimensions) {
    const auto optional = [&](std::string_view keys, std::size_t count) {
        return header.text(keys).empty() ? std::vector<double>{}
                                         : header.numbers<double>(keys, count);
    };
    const auto spacing = optional("ElementSpacing ElementSize", dimensions);
    const auto origin = optional("Offset Origin Position", dimensions);
    const auto directions =
        optional("TransformMatrix Rotation Orientation", dimensions * dimensions);

    Affine affine;
    const std::size_t space = std::min<std::size_t>(dimensions, 3);
    for (std::size_t row = 0; row < space; ++row) {
        for (std::size_t axis = 0; axis < space; ++axis) {
            if (!directions.empty())
                affine.rows[row][axis] = directions[axis * dimensions + row];
            if (!spacing.empty())
                affine.rows[row][axis] *= spacing[axis];
        }
        affine.rows[row][3] = origin.empty() ? 0 : origin[row];
    }
    return affine;
}

Encoding encoding(const MetaHeader& header) {
    if (header.flag("CompressedData"))
        return Encoding::deflate;
    return header.flag("BinaryData", "True") ? Encoding::binary : Encoding::text;
}

} // namespace

Source open_metaimage(const Path& path, const ReadOptions& options) {
    const MetaHeader header(path);
    const int dimensions = header.numbers<int>("NDims", 1)[0];
    if (dimensions < 2 || dimensions > 4)
        fail(ErrorCode::unsupported, "it has {} dimensions; only 2 to 4 are read", dimensions);
    std::vector<Axis> axes{
        {Role::channel, header.numbers<int>("ElementNumberOfChannels", 1, "1")[0]}};
    for (const std::int64_t length : header.numbers<std::int64_t>("DimSize", dimensions))
        axes.push_back({Role(axes.size() - 1), length});
    const VolumeInfo info{
        .grid = {.to_world = to_world(header, dimensions)},
        .type = meta_type(header.text("ElementType")),
        .slope = header.numbers<double>("ElementToIntensityFunctionSlope", 1, "1")[0],
        .intercept = header.numbers<double>("ElementToIntensityFunctionOffset", 1, "0")[0],
        .space = Space::lps}; // That of ITK, whose format this is.

    const std::string_view data_file = header.text("ElementDataFile");
    const bool is_local = lower_case(data_file) == "local";
    const auto storage_in = [&](const Path& file, std::uint64_t size) {
        const bool is_big = header.flag("BinaryDataByteOrderMSB ElementByteOrderMSB");
        Storage storage{file, is_local ? header.end() : 0, encoding(header),
                        is_big ? ByteOrder::big : ByteOrder::little};
        const auto header_size = header.numbers<std::int64_t>("HeaderSize", 1, "0")[0];
        if (header_size > 0)
            storage.offset = header_size;
        return header_size < 0 ? at_end(storage, size) : storage;
    };
    if (is_local)
        return open_array(info, axes, storage_in(path, byte_count(axes, info.type)), options);
    return open_data_files(info, axes, path, data_file, header.end(), storage_in, options);
}

} // namespace isomarch::io
