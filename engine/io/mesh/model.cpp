#include <isomarch/mesh_file.hpp>

#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>

namespace isomarch {
namespace io {
namespace {

constexpr std::uint64_t max_model_mib = 4096;
/// Cutting a face into triangles takes time with the square of this.
constexpr std::size_t max_corners = 10'000;

/// Keeps only positions and the faces' position numbers, and checks them: tinyobjloader reads a bad
/// number as 0, lets an index out of range pass, and knows no continued lines or trailing comments.
class Sieve {
public:
    explicit Sieve(std::string_view text) {
        std::string statement;
        while (!text.empty()) {
            ++line_;
            const std::string_view line = take_line(text);
            statement += line.substr(0, line.find('#'));
            if (statement.ends_with('\\') && !text.empty()) {
                statement.back() = ' ';
                continue;
            }
            std::string_view rest = statement;
            if (const std::string_view keyword = take_word(rest); keyword == "v")
                add_vertex(rest);
            else if (keyword == "f")
                add_face(rest);
            statement.clear();
        }
        if (highest_index_ > vertex_count_)
            fail(ErrorCode::bad_data, "line {}: a face uses vertex {}, but there are only {}",
                 highest_index_line_, highest_index_, vertex_count_);
    }

    const std::string& text() const { return kept_; }

private:
    void add_vertex(std::string_view words) {
        kept_ += 'v';
        for (int axis = 0; axis < 3; ++axis) {
            const std::string_view word = take_word(words);
            if (!std::isfinite(to_number<double>(word).value_or(NAN)))
                fail(ErrorCode::bad_data, "line {}: a vertex has \"{}\" for a finite number", line_,
                     printable(word));
            (kept_ += ' ') += word;
        }
        kept_ += '\n';
        ++vertex_count_;
    }

    void add_face(std::string_view words) {
        const auto corners = split(words);
        if (corners.size() < 3)
            fail(ErrorCode::bad_data, "line {}: a face has only {} corners", line_, corners.size());
        if (corners.size() > max_corners)
            fail(ErrorCode::too_large, "line {}: a face has {} corners, and the limit is {}", line_,
                 corners.size(), max_corners);
        kept_ += 'f';
        for (const std::string_view corner : corners) {
            const std::string_view word = corner.substr(0, corner.find('/'));
            const int index = to_number<int>(word).value_or(0);
            if (index == 0 || index < -vertex_count_)
                fail(ErrorCode::bad_data,
                     "line {}: a face uses vertex \"{}\", which does not exist", line_,
                     printable(word));
            if (index > highest_index_) {
                highest_index_ = index;
                highest_index_line_ = line_;
            }
            (kept_ += ' ') += word;
        }
        kept_ += '\n';
    }

    std::string kept_;
    std::int64_t line_ = 0;
    std::int64_t vertex_count_ = 0;
    int highest_index_ = 0;
    std::int64_t highest_index_line_ = 0;
};

Mesh parse_model(std::string_view text) {
    tinyobj::ObjReaderConfig config;
    config.vertex_color = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(Sieve(text).text(), "", config))
        fail(ErrorCode::bad_data, "{}", trim(reader.Error()));

    const auto& coordinates = reader.GetAttrib().vertices;
    constexpr auto unused = ~std::uint32_t{0};
    std::vector<std::uint32_t> renumbered(coordinates.size() / 3, unused);
    Mesh mesh;
    const auto use = [&](const tinyobj::index_t& corner) {
        const std::size_t vertex = corner.vertex_index;
        if (renumbered[vertex] == unused) {
            renumbered[vertex] = std::uint32_t(mesh.positions.size());
            const auto* const p = &coordinates[3 * vertex];
            mesh.positions.push_back({p[0], p[1], p[2]});
        }
        return renumbered[vertex];
    };
    for (const tinyobj::shape_t& shape : reader.GetShapes())
        for (std::span corners = shape.mesh.indices; corners.size() >= 3;
             corners = corners.subspan(3))
            mesh.triangles.push_back({use(corners[0]), use(corners[1]), use(corners[2])});
    if (mesh.triangles.empty())
        fail(ErrorCode::bad_data, "it holds no faces; a model is an OBJ file with `f` lines");
    return mesh;
}

} // namespace
} // namespace io

Mesh load_model(const std::filesystem::path& path) {
    return io::naming_file(
        path, [&] { return io::parse_model(io::read_text_file(path, io::max_model_mib)); });
}

} // namespace isomarch
