#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/space.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace isomarch {

/// One of several meshes in a file.
struct MeshPart {
    /// UTF-8. A format that cannot hold a character has `_` or `?` in its place.
    std::string name{};
    /// In sRGB. The colours of vertices take its place.
    std::array<std::uint8_t, 3> color{200, 200, 200};
    /// What PLY and VTP give its faces, and GIfTI its vertices. If a part's needs more than 32
    /// bits, all are numbered from 1 instead.
    std::int64_t label = 0;
    float opacity = 1;
};

struct WriteOptions {
    /// A world position p is written as `turn((p - center) * scale)`. The scale must be positive.
    double scale = 1;
    Double3 center{};
    /// Where the mesh came from, recorded as plain text where the format has room.
    std::string source{};
    std::optional<double> level{};
    /// The unit of the written coordinates, so after scaling. Recorded, never converted.
    std::string units{};
    /// The frame of the written coordinates, so after turning. Recorded, never converted.
    Space space = Space::unknown;
    /// A rotation or reflection about the origin. Normals and winding follow it.
    Affine turn{};
    /// If there are any, pieces belong to the first until `begin_part` says otherwise.
    std::vector<MeshPart> parts{};
};

struct WriteReport {
    /// Vertices that fell onto another vertex of their piece in a format of 32-bit floats. A
    /// `center` near the mesh keeps them apart.
    std::uint64_t merged_vertices = 0;
};

/// Writes a mesh piece by piece, in the format that the extension names, and keeps no piece in
/// memory. Needs no GPU. The output appears whole, at `finish()`, or not at all: until then, and
/// after any error, an existing file stays as it was. Errors name the file.
class MeshWriter {
public:
    /// Throws at once if the extension is unknown or the output cannot be written.
    explicit MeshWriter(const std::filesystem::path& path, const WriteOptions& options = {});
    MeshWriter(MeshWriter&&) noexcept;
    MeshWriter& operator=(MeshWriter&&) noexcept;
    /// Discards an unfinished file, which has been taking room in the output's folder.
    ~MeshWriter();

    /// Appends world-space vertices and triangles. Triangles number the vertices of all pieces so
    /// far, this one included. All pieces have normals or none has, and so for each attribute. A
    /// mesh with creases is the only piece of its part.
    void add(const Mesh& piece);
    /// Later pieces belong to that one of `WriteOptions::parts`, and number their vertices from 0
    /// again. Parts come in their order, and those without triangles are left out.
    void begin_part(std::size_t part);
    /// Puts the file in place. After this, or after an error, the writer takes no more calls.
    WriteReport finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Writes a whole mesh.
WriteReport save_mesh(const Mesh& mesh, const std::filesystem::path& path,
                      const WriteOptions& options = {});

/// Reads the faces of a model as triangles, with the vertices that they use and no normals: STL,
/// PLY or GLB by its ending, and otherwise OBJ. A GLB's nodes are put in their places. It is the
/// model as it was saved, which may be open, inside out or self-intersecting.
Mesh load_model(const std::filesystem::path& path);

/// The extensions that `load_model` knows, in lower case.
[[nodiscard]] std::vector<std::string> model_extensions();

/// The extensions that `MeshWriter` knows, in lower case: ".obj" and so on.
std::vector<std::string> mesh_extensions();

} // namespace isomarch
