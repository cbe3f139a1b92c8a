#include <isomarch/mesh_file.hpp>

#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/mesh/polygon.hpp"

#include <cmath>

namespace isomarch {
namespace io {
namespace {

constexpr std::uint64_t max_model_mib = 4096;

/// The positions and faces of an OBJ file, checked. A face may use a vertex that comes later.
class ObjModel {
public:
    explicit ObjModel(std::string_view text) {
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
        if (highest_index_ > std::ssize(positions_))
            fail(ErrorCode::bad_data, "line {}: a face uses vertex {}, but there are only {}",
                 highest_index_line_, highest_index_, positions_.size());
        if (face_sizes_.empty())
            fail(ErrorCode::bad_data, "it holds no faces; a model is an OBJ file with `f` lines");
    }

    /// With only the vertices that faces use, in the order of their first use.
    Mesh mesh() const {
        Mesh mesh;
        std::span corners(corners_);
        for (const std::size_t size : face_sizes_) {
            triangulate(corners.first(size), positions_, mesh.triangles);
            corners = corners.subspan(size);
        }
        constexpr auto unused = ~std::uint32_t{0};
        std::vector<std::uint32_t> renumbered(positions_.size(), unused);
        for (Triangle& triangle : mesh.triangles)
            for (std::uint32_t& vertex : triangle) {
                if (renumbered[vertex] == unused) {
                    renumbered[vertex] = std::uint32_t(mesh.positions.size());
                    mesh.positions.push_back(positions_[vertex]);
                }
                vertex = renumbered[vertex];
            }
        return mesh;
    }

private:
    void add_vertex(std::string_view words) {
        for (double& coordinate : positions_.emplace_back()) {
            const std::string_view word = take_word(words);
            coordinate = to_number<double>(word).value_or(NAN);
            if (!std::isfinite(coordinate))
                fail(ErrorCode::bad_data, "line {}: a vertex has \"{}\" for a finite number", line_,
                     printable(word));
        }
    }

    void add_face(std::string_view words) {
        const auto corners = split(words);
        if (corners.size() < 3)
            fail(ErrorCode::bad_data, "line {}: a face has only {} corners", line_, corners.size());
        if (corners.size() > max_corners)
            fail(ErrorCode::too_large, "line {}: a face has {} corners, and the limit is {}", line_,
                 corners.size(), max_corners);
        for (const std::string_view corner : corners) {
            const std::string_view word = corner.substr(0, corner.find('/'));
            const int index = to_number<int>(word).value_or(0);
            if (index == 0 || index < -std::ssize(positions_))
                fail(ErrorCode::bad_data,
                     "line {}: a face uses vertex \"{}\", which does not exist", line_,
                     printable(word));
            if (index > highest_index_) {
                highest_index_ = index;
                highest_index_line_ = line_;
            }
            corners_.push_back(
                std::uint32_t(index > 0 ? index - 1 : std::ssize(positions_) + index));
        }
        face_sizes_.push_back(std::uint16_t(corners.size()));
    }

    std::vector<Double3> positions_;
    std::vector<std::uint32_t> corners_;
    std::vector<std::uint16_t> face_sizes_;
    std::int64_t line_ = 0;
    int highest_index_ = 0;
    std::int64_t highest_index_line_ = 0;
};

} // namespace
} // namespace io

Mesh load_model(const std::filesystem::path& path) {
    return io::naming_file(path, [&] {
        const io::ObjModel model(io::read_text_file(path, io::max_model_mib));
        return model.mesh();
    });
}

} // namespace isomarch
