#pragma once

#include <isomarch/mesh_file.hpp>

#include "engine/core/color_bytes.hpp"
#include "engine/io/files/output_file.hpp"

namespace isomarch::io {

/// What a format's encoder is told about the file that it writes.
struct Export {
    std::filesystem::path path;
    WriteOptions options;
    OutputFile file{path};
    /// These include the piece being added. The attributes have no values.
    std::uint64_t vertex_count = 0;
    std::uint64_t triangle_count = 0;
    bool has_normals = false;
    std::vector<MeshAttribute> attributes{};
    /// The part being added, and how much came before it. Without parts, all is as one.
    std::size_t part_index = 0;
    std::uint64_t first_vertex = 0;
    std::uint64_t first_triangle = 0;
    bool part_has_creases = false;
    WriteReport report{};
    Double3 turned_center = options.turn.apply(options.center);

    /// Makes the parts' names valid UTF-8 on one line, and their labels fit 32 bits.
    void mend_parts();
    bool has_parts() const { return !options.parts.empty(); }
    const MeshPart& part() const { return options.parts[part_index]; }
    bool has_vertex_colors() const;

    /// A position of a piece, which has been turned, as it is written.
    Double3 place(const Double3& p) const {
        const auto& [x, y, z] = turned_center;
        return {(p[0] - x) * options.scale, (p[1] - y) * options.scale, (p[2] - z) * options.scale};
    }
    /// A piece's triangle, numbering the vertices of all parts.
    Triangle in_file(const Triangle& own) const {
        const auto first = std::uint32_t(first_vertex);
        return {own[0] + first, own[1] + first, own[2] + first};
    }
    /// Those of its vertices, or else of its part. Empty if it has neither.
    std::vector<ColorBytes> colors_of(const Mesh& piece) const;

    /// "SPACE=RAS", as 3D Slicer reads it from any format. Empty if the frame is unknown.
    std::string space_mark() const;
    /// Source, level, units and placement, each with its key, in printable ASCII.
    std::vector<std::pair<std::string_view, std::string>> facts() const;
    /// Those and the frame, as one line each after `prefix`.
    std::string comments(std::string_view prefix) const;
};

/// Writes one format. Pieces are checked before it sees them.
class Encoder {
public:
    Encoder() = default;
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    virtual ~Encoder() = default;

    virtual void add(const Mesh& piece) = 0;
    /// Follows the pieces of each part that has any.
    virtual void end_part() {}
    virtual void finish() {}
};

// One function for each format, defined in the file of its name. `out` outlives the encoder.
std::unique_ptr<Encoder> encode_obj(Export& out);
std::unique_ptr<Encoder> encode_ply(Export& out);
std::unique_ptr<Encoder> encode_stl(Export& out);
std::unique_ptr<Encoder> encode_glb(Export& out);
std::unique_ptr<Encoder> encode_3mf(Export& out);
std::unique_ptr<Encoder> encode_gifti(Export& out);
std::unique_ptr<Encoder> encode_vtp(Export& out);

/// The colour of a vertex in the attribute `color_attribute`.
inline Float3 color_at(const MeshAttribute& colors, std::size_t vertex) {
    return {colors.values[3 * vertex], colors.values[3 * vertex + 1],
            colors.values[3 * vertex + 2]};
}

} // namespace isomarch::io
