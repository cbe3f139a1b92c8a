#pragma once

#include <isomarch/mesh_file.hpp>

#include "engine/io/files/output_file.hpp"

namespace isomarch::io {

/// What a format's encoder is told about the file that it writes.
struct Export {
    std::filesystem::path path;
    WriteOptions options;
    OutputFile file{path};
    /// These three include the piece being added.
    std::uint64_t vertex_count = 0;
    std::uint64_t triangle_count = 0;
    bool has_normals = false;
    WriteReport report{};

    /// A world position as it is written.
    Double3 place(const Double3& p) const {
        const auto& [x, y, z] = options.center;
        return {(p[0] - x) * options.scale, (p[1] - y) * options.scale, (p[2] - z) * options.scale};
    }
    /// Source, level, units and placement, as one line each of printable ASCII after `prefix`.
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
    virtual void finish() {}
};

// One function for each format, defined in the file of its name. `out` outlives the encoder.
std::unique_ptr<Encoder> encode_obj(Export& out);
std::unique_ptr<Encoder> encode_ply(Export& out);
std::unique_ptr<Encoder> encode_stl(Export& out);
std::unique_ptr<Encoder> encode_glb(Export& out);

} // namespace isomarch::io
