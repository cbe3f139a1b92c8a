#include "engine/core/volume/samples.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/model/model.hpp"
#include "engine/io/model/polygon.hpp"
#include "engine/io/volume/common/decode.hpp"

#include <algorithm>

namespace isomarch::io {
namespace {

struct PlyProperty {
    std::string name;
    SampleType type;
    /// Set for a list.
    std::optional<SampleType> count_type;
};

struct PlyElement {
    std::string name;
    std::uint64_t count;
    std::vector<PlyProperty> properties{};
};

struct PlyHeader {
    /// None for text.
    std::optional<ByteOrder> byte_order;
    std::vector<PlyElement> elements;
    std::uint64_t size = 0;
};

SampleType ply_type(std::string_view word) {
    using enum SampleType;
    const auto type = look_up<SampleType>(word, {{"char", int8},
                                                 {"uchar", uint8},
                                                 {"short", int16},
                                                 {"ushort", uint16},
                                                 {"int", int32},
                                                 {"uint", uint32},
                                                 {"float", float32},
                                                 {"double", float64}});
    if (const auto either = type ? type : sample_type_named(word))
        return *either;
    fail(ErrorCode::bad_data, "its header has \"{}\" for a type", printable(word));
}

PlyHeader read_ply_header(InputFile& file) {
    PlyHeader header{.byte_order = {}, .elements = {}, .size = file.text_start()};
    if (file.text(header.size, 3) != "ply")
        fail(ErrorCode::bad_data, "it does not begin with a PLY header");
    for (std::string line; (line = file.line(header.size)) != "end_header";) {
        if (header.size == file.size())
            fail(ErrorCode::bad_data, "truncated: it ends within the PLY header");
        std::string_view rest = line;
        const std::string_view keyword = take_word(rest);
        const std::string_view word = take_word(rest);
        if (keyword == "format" && word != "ascii") {
            header.byte_order =
                look_up<ByteOrder>(word, {{"binary_big_endian", ByteOrder::big},
                                          {"binary_little_endian", ByteOrder::little}});
            if (!header.byte_order)
                fail(ErrorCode::bad_data, "its header has \"{}\" for a format", printable(word));
        } else if (keyword == "element") {
            header.elements.push_back(
                {std::string(word), parse_number<std::uint64_t>("an element's count", rest)});
        } else if (keyword == "property" && !header.elements.empty()) {
            const auto count_type =
                word == "list" ? std::optional(ply_type(take_word(rest))) : std::nullopt;
            const SampleType type = ply_type(count_type ? take_word(rest) : word);
            header.elements.back().properties.push_back(
                {std::string(take_word(rest)), type, count_type});
        }
    }
    return header;
}

/// The numbers after the header.
class PlyBody {
public:
    PlyBody(std::string_view bytes, std::optional<ByteOrder> order) : rest_(bytes), order_(order) {}

    void require(std::uint64_t numbers) const {
        if (numbers > rest_.size())
            fail(ErrorCode::bad_data, "truncated: it holds less than its header states");
    }

    double number(SampleType type) {
        if (!order_) {
            const std::string_view word = take_word(rest_);
            require(word.empty() ? 1 : 0);
            const std::optional<double> value = to_number<double>(word);
            return value ? *value : parse_number<double>("a value", word);
        }
        require(size_of(type));
        return visit_type(type, [&](auto value) {
            const auto bytes = std::as_writable_bytes(std::span(&value, 1));
            rest_.copy(reinterpret_cast<char*>(bytes.data()), bytes.size());
            rest_.remove_prefix(bytes.size());
            if (order_ != native_order)
                std::ranges::reverse(bytes);
            return double(value);
        });
    }

    void read(const PlyProperty& property, std::vector<double>& values) {
        const double count = property.count_type ? number(*property.count_type) : 1;
        if (!is_index(count, rest_.size() + 1))
            fail(ErrorCode::bad_data, "truncated: it holds less than its header states");
        values.resize(std::size_t(count));
        for (double& value : values)
            value = number(property.type);
    }

private:
    std::string_view rest_;
    std::optional<ByteOrder> order_;
};

std::uint32_t ply_vertex(double index) {
    if (!is_index(index, ~std::uint32_t{0}))
        fail(ErrorCode::bad_data, "a face uses vertex {}, which does not exist", index);
    return std::uint32_t(index);
}

void add_ply_face(Faces& faces, const std::vector<double>& corners) {
    if (corners.size() > max_corners)
        fail(ErrorCode::too_large, "a face has {} corners, and the limit is {}", corners.size(),
             max_corners);
    if (corners.size() < 3)
        return;
    std::ranges::transform(corners, std::back_inserter(faces.corners), ply_vertex);
    faces.sizes.push_back(std::uint16_t(corners.size()));
}

/// A -1 ends a strip.
void add_ply_strips(Faces& faces, const std::vector<double>& corners) {
    for (std::size_t i = 0, length = 0; i < corners.size(); ++i) {
        length = corners[i] < 0 ? 0 : length + 1;
        if (length >= 3)
            faces.add({ply_vertex(corners[i - 1 - length % 2]),
                       ply_vertex(corners[i - 2 + length % 2]), ply_vertex(corners[i])});
    }
}

void read_ply_element(PlyBody& body, const PlyElement& element, Faces& faces) {
    body.require(checked_product(element.count, element.properties.size()));
    const bool is_vertex = element.name == "vertex";
    for (const char* const axis : {"x", "y", "z"})
        if (is_vertex && std::ranges::count(element.properties, axis, &PlyProperty::name) == 0)
            fail(ErrorCode::bad_data, "its vertices have no {}", axis);
    std::vector<double> values;
    for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
        if (is_vertex)
            faces.positions.emplace_back();
        for (const PlyProperty& property : element.properties) {
            body.read(property, values);
            const std::string_view name = property.name;
            if (is_vertex && (name == "x" || name == "y" || name == "z") && !values.empty())
                faces.positions.back()[name[0] - 'x'] = values[0];
            else if (name.starts_with("vertex_ind") && element.name == "face")
                add_ply_face(faces, values);
            else if (name.starts_with("vertex_ind") && element.name == "tristrips")
                add_ply_strips(faces, values);
        }
    }
}

} // namespace

Faces read_ply(const Path& path) {
    InputFile file(path);
    const PlyHeader header = read_ply_header(file);
    const std::string bytes = read_model_file(path);
    PlyBody body(std::string_view(bytes).substr(header.size), header.byte_order);
    Faces faces;
    for (const PlyElement& element : header.elements)
        read_ply_element(body, element, faces);
    return faces;
}

} // namespace isomarch::io
