#include "engine/io/model/model.hpp"

#include <isomarch/mesh_file.hpp>

#include "engine/io/files/text.hpp"
#include "engine/io/model/polygon.hpp"

#include <algorithm>
#include <cmath>

namespace isomarch {
namespace io {
namespace {

struct ModelFormat {
    std::string_view extension;
    Faces (*read)(const Path&);
};

constexpr std::array model_formats{ModelFormat{".obj", read_obj}, ModelFormat{".stl", read_stl},
                                   ModelFormat{".ply", read_ply}, ModelFormat{".glb", read_glb}};

void check_faces(const Faces& faces) {
    if (faces.sizes.empty())
        fail(ErrorCode::bad_data, "it holds no faces, and points or lines enclose nothing");
    for (const std::uint32_t vertex : faces.corners) {
        if (vertex >= faces.positions.size())
            fail(ErrorCode::bad_data, "a face uses vertex {}, but there are only {}", vertex,
                 faces.positions.size());
        if (!std::ranges::all_of(faces.positions[vertex],
                                 [](double x) { return std::isfinite(x); }))
            fail(ErrorCode::bad_data, "vertex {} is not finite", vertex);
    }
}

/// With only the vertices that faces use, in the order of their first use.
Mesh to_triangles(const Faces& faces) {
    Mesh mesh;
    std::span corners(faces.corners);
    for (const std::size_t size : faces.sizes) {
        triangulate(corners.first(size), faces.positions, mesh.triangles);
        corners = corners.subspan(size);
    }
    constexpr auto unused = ~std::uint32_t{0};
    std::vector<std::uint32_t> renumbered(faces.positions.size(), unused);
    for (Triangle& triangle : mesh.triangles)
        for (std::uint32_t& vertex : triangle) {
            if (renumbered[vertex] == unused) {
                renumbered[vertex] = std::uint32_t(mesh.positions.size());
                mesh.positions.push_back(faces.positions[vertex]);
            }
            vertex = renumbered[vertex];
        }
    return mesh;
}

} // namespace

std::string read_model_file(const Path& path) {
    InputFile file(path);
    if (file.size() > max_model_mib << 20)
        fail(ErrorCode::too_large, "it has {} bytes, and the limit for a model is {} MiB",
             file.size(), max_model_mib);
    return file.text(0, file.size());
}

} // namespace io

Mesh load_model(const std::filesystem::path& path) {
    return io::naming_file(path, [&] {
        auto* read = io::read_obj;
        for (const io::ModelFormat& format : io::model_formats)
            if (io::has_ending(path, format.extension))
                read = format.read;
        const io::Faces faces = read(path);
        io::check_faces(faces);
        return io::to_triangles(faces);
    });
}

std::vector<std::string> model_extensions() {
    std::vector<std::string> extensions;
    extensions.reserve(io::model_formats.size());
    for (const io::ModelFormat& format : io::model_formats)
        extensions.emplace_back(format.extension);
    return extensions;
}

} // namespace isomarch
