#include "engine/io/files/text.hpp"
#include "engine/io/model/model.hpp"
#include "engine/io/model/polygon.hpp"

#include <algorithm>
#include <cstring>

namespace isomarch::io {
namespace {

constexpr std::size_t stl_header_size = 84;
constexpr std::size_t stl_facet_size = 50;

std::uint64_t stated_facets(std::string_view bytes) {
    std::uint32_t count = 0;
    if (bytes.size() >= stl_header_size)
        std::memcpy(&count, &bytes[stl_header_size - sizeof count], sizeof count);
    return count;
}

/// Many binary files begin with "solid" too, but their count has a byte that no text has.
bool is_text_stl(std::string_view head) {
    const auto is_control = [](unsigned char c) { return c < '\t'; };
    return lower_case(trim(head)).starts_with("solid") && std::ranges::none_of(head, is_control);
}

Faces parse_binary_stl(std::string_view bytes) {
    std::uint64_t count = stated_facets(bytes);
    const std::uint64_t room = bytes.size() - std::min(bytes.size(), stl_header_size);
    if (count == 0 &&
        room % stl_facet_size == 0) // Programs that stream cannot go back to fill it in.
        count = room / stl_facet_size;
    if (bytes.size() < stl_header_size || count > room / stl_facet_size)
        fail(ErrorCode::bad_data, "truncated: {} bytes cannot hold a header and {} triangles",
             bytes.size(), count);

    Faces faces;
    faces.positions.reserve(3 * count);
    for (std::uint32_t facet = 0; facet < count; ++facet) {
        std::array<Float3, 3> corners{};
        std::memcpy(&corners, &bytes[stl_header_size + facet * stl_facet_size + sizeof(Float3)],
                    sizeof corners);
        for (const auto& [x, y, z] : corners)
            faces.positions.push_back({x, y, z});
        faces.add({3 * facet, 3 * facet + 1, 3 * facet + 2});
    }
    return faces;
}

Faces parse_text_stl(std::string_view text) {
    Faces faces;
    std::size_t corners = 0;
    bool has_ended = false;
    for (std::string word; !(word = lower_case(take_word(text))).empty();) {
        if (word == "end")
            word += lower_case(take_word(text));
        if (word == "vertex") {
            faces.corners.push_back(std::uint32_t(faces.positions.size()));
            for (double& coordinate : faces.positions.emplace_back())
                coordinate = parse_number<double>("a vertex's coordinate", take_word(text));
            ++corners;
        } else if (word == "endloop") {
            if (corners < 3 || corners > max_corners)
                fail(ErrorCode::bad_data, "facet {} has {} vertices", faces.sizes.size() + 1,
                     corners);
            faces.sizes.push_back(std::uint16_t(std::exchange(corners, 0)));
        } else if (word == "solid" || word == "endsolid") {
            has_ended = word != "solid";
            take_line(text); // The name.
        }
    }
    if (!has_ended || corners != 0)
        fail(ErrorCode::bad_data, "truncated: it ends before \"endsolid\"");
    return faces;
}

} // namespace

Faces read_stl(const Path& path) {
    InputFile file(path);
    if (is_text_stl(file.text(file.text_start(), 512)))
        return parse_text_stl(read_text_file(path, max_model_mib));
    return parse_binary_stl(read_model_file(path));
}

} // namespace isomarch::io
