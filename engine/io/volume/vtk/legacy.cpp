#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/array.hpp"
#include "engine/io/volume/formats.hpp"
#include "engine/io/volume/vtk/image_data.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch::io {
namespace {

SampleType vtk_type(std::string_view word) {
    using enum SampleType;
    if (const auto type = look_up<SampleType>(word, {{"unsigned_char", uint8},
                                                     {"char", int8},
                                                     {"signed_char", int8},
                                                     {"unsigned_short", uint16},
                                                     {"short", int16},
                                                     {"unsigned_int", uint32},
                                                     {"int", int32},
                                                     {"vtkidtype", int32},
                                                     {"unsigned_long", uint64},
                                                     {"long", int64},
                                                     {"vtktypeuint64", uint64},
                                                     {"vtktypeint64", int64},
                                                     {"float", float32},
                                                     {"double", float64}}))
        return *type;
    fail(ErrorCode::unsupported, "it holds an array of type \"{}\"", printable(word));
}

struct ArrayPlace {
    std::uint64_t offset;
    /// Colours in a text file are fractions that stand for bytes.
    bool is_fraction;
};

/// A file's grid, and where each array on that grid begins.
struct Contents : VtkGrid {
    Encoding encoding = Encoding::binary;
    std::vector<VtkArray> arrays;
    std::vector<ArrayPlace> places;
};

class Parser : public Contents {
public:
    explicit Parser(const Path& path) : file_(path), offset_(file_.text_start()) {
        if (!lower_case(file_.line(offset_)).starts_with("# vtk datafile"))
            fail(ErrorCode::bad_data, "it does not begin with a legacy VTK header");
        file_.line(offset_); // The title.
        while (next_line()) {
            const std::string_view first_word = word();
            if (first_word == "metadata" && rest_.empty())
                skip_metadata();
            else if (field_arrays_ > 0) // Its name may be any word, a keyword too.
                parse_field_array(first_word);
            else if (!parse_grid(first_word))
                parse_data(first_word);
        }
    }

private:
    bool next_line() {
        do
            line_ = lower_case(file_.line(offset_));
        while (line_.empty() && offset_ < file_.size());
        rest_ = line_;
        return !line_.empty();
    }
    std::string_view word() { return take_word(rest_); }
    int count() { return axis_length(parse_number<std::int64_t>("an array's size", word())); }

    template <typename T>
    std::array<T, 3> triple(std::string_view keyword) {
        const auto numbers = parse_numbers<T>(keyword, rest_, 3);
        return {numbers[0], numbers[1], numbers[2]};
    }

    bool parse_grid(std::string_view keyword) {
        if (keyword == "ascii" || keyword == "binary") {
            encoding = keyword == "ascii" ? Encoding::text : Encoding::binary;
        } else if (keyword == "dataset") {
            if (const std::string_view kind = word(); kind != "structured_points")
                fail(ErrorCode::unsupported,
                     "its data set is {}, but a volume is structured_points", printable(kind));
        } else if (keyword == "dimensions" && tuples_ == 0) {
            points.size = triple<int>(keyword);
        } else if (keyword == "extent" && tuples_ == 0) {
            points = parse_vtk_extent(rest_);
        } else if (keyword == "spacing" || keyword == "aspect_ratio") {
            spacing = triple<double>(keyword);
        } else if (keyword == "origin") {
            origin = triple<double>(keyword);
        } else if (keyword == "direction") {
            directions = parse_numbers<double>(keyword, rest_, 9);
        } else {
            return false;
        }
        return true;
    }

    void parse_data(std::string_view keyword) {
        if (keyword == "point_data" || keyword == "cell_data") {
            per_cell_ = keyword == "cell_data";
            tuples_ = parse_number<std::uint64_t>(keyword, rest_);
            const auto [x, y, z] = grid(per_cell_).size;
            if (tuples_ !=
                byte_count({{Role::x, x}, {Role::y, y}, {Role::z, z}}, SampleType::uint8))
                fail(ErrorCode::bad_data, "{} is {}, but the grid has {} x {} x {}", keyword,
                     tuples_, x, y, z);
        } else if (keyword == "field") {
            word();
            field_arrays_ = parse_number<int>("a field's number of arrays", word());
        } else {
            parse_attribute(keyword);
        }
    }

    void skip_metadata() {
        while (!file_.line(offset_).empty()) {
        }
    }

    void parse_field_array(std::string_view name) {
        --field_arrays_;
        const int components = count();
        const auto tuples = parse_number<std::uint64_t>("an array's size", word());
        if (const std::string_view type = word(); type != "string")
            take({std::string(name), vtk_type(type), components}, tuples);
        else
            for (auto left = checked_product(tuples, components); left > 0; --left)
                skip_string();
    }

    void skip_string() {
        file_.require(offset_, 1);
        if (encoding == Encoding::text) {
            file_.line(offset_);
            return;
        }
        // The top two bits say whether the length before the string takes 8, 4, 2 or 1 bytes.
        const std::string prefix = file_.text(offset_, 8);
        const std::size_t prefix_size = 8 >> (std::uint8_t(prefix[0]) >> 6);
        std::uint64_t length = prefix[0] & 0x3f;
        for (const char byte : prefix.substr(1, prefix_size - 1))
            length = length << 8 | std::uint8_t(byte);
        skip(SampleType::uint8, prefix_size + length);
    }

    void parse_attribute(std::string_view keyword) {
        const std::string name(word());
        const bool is_text = encoding == Encoding::text;
        const SampleType colour = is_text ? SampleType::float32 : SampleType::uint8;
        if (keyword == "scalars") {
            const VtkArray array{name, vtk_type(word()), trim(rest_).empty() ? 1 : count()};
            if (lower_case(trim(file_.text(offset_, 64))).starts_with("lookup_table"))
                next_line();
            take(array, tuples_);
        } else if (keyword == "color_scalars") {
            take({name, colour, count()}, tuples_, is_text);
        } else if (keyword == "lookup_table") {
            skip(colour, std::uint64_t{4} * count());
        } else if (const auto components =
                       look_up<int>(keyword, {{"vectors", 3}, {"normals", 3}, {"tensors", 9}})) {
            take({name, vtk_type(word()), *components}, tuples_);
        } else {
            fail(ErrorCode::bad_data, "it has \"{}\" where a keyword belongs",
                 printable(keyword, 20));
        }
    }

    void take(VtkArray array, std::uint64_t tuples, bool is_fraction = false) {
        array.per_cell = per_cell_;
        if (tuples == tuples_ && tuples != 0) {
            arrays.push_back(array);
            places.push_back({offset_, is_fraction});
        }
        skip(array.type, checked_product(tuples, array.components));
    }

    void skip(SampleType type, std::uint64_t values) {
        if (encoding == Encoding::binary) {
            file_.require(offset_, values * size_of(type));
            offset_ += values * size_of(type);
            return;
        }
        if (text_.empty())
            text_ = file_.text(0, file_.size());
        std::string_view rest = std::string_view(text_).substr(offset_);
        for (std::uint64_t i = 0; i < values; ++i)
            if (take_word(rest).empty())
                fail(ErrorCode::bad_data, "truncated: an array holds {} of {} numbers", i, values);
        offset_ = text_.size() - rest.size();
    }

    InputFile file_;
    std::uint64_t offset_;
    std::string text_;
    std::string line_;
    std::string_view rest_;
    std::uint64_t tuples_ = 0;
    bool per_cell_ = false;
    int field_arrays_ = 0;
};

Source fractions_to_bytes(Source source) {
    source.info.type = SampleType::uint8;
    source.read = [read = source.read](const Region& box) {
        const Bytes stored = read(box);
        Bytes bytes(stored.size() / sizeof(float));
        std::ranges::transform(
            std::span(reinterpret_cast<const float*>(stored.data()), bytes.size()), bytes.begin(),
            [](float fraction) { return std::byte(std::lround(fraction * 255)); });
        return bytes;
    };
    return source;
}

} // namespace

Source open_vtk(const Path& path, const ReadOptions& options) {
    const Parser file(path);
    const auto [index, component] = choose_vtk_channel(file.arrays, options);
    const VtkArray& array = file.arrays[index];
    const Grid grid = file.grid(array.per_cell);
    const auto [x, y, z] = grid.size;
    const Source source =
        open_array({.grid = grid, .type = array.type},
                   {{Role::channel, array.components}, {Role::x, x}, {Role::y, y}, {Role::z, z}},
                   {path, file.places[index].offset, file.encoding, ByteOrder::big},
                   {.frame = options.frame, .channel = component});
    return file.places[index].is_fraction ? fractions_to_bytes(source) : source;
}

} // namespace isomarch::io
