#include <isomarch/mesh_file.hpp>

#include "engine/core/math.hpp"
#include "engine/core/mesh/world_space.hpp"
#include "engine/core/validate.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/mesh/encoder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace isomarch {
namespace io {
namespace {

/// How a format shows creases. One that has only a normal for each vertex must give up the normals
/// or the welding, whichever its users need less.
enum class Creases { by_itself, split_vertices, no_normals };

struct MeshFormat {
    std::string_view extension;
    std::unique_ptr<Encoder> (*encode)(Export&);
    Creases creases = Creases::no_normals;
};

constexpr std::array mesh_formats{
    MeshFormat{".obj", encode_obj, Creases::by_itself},
    MeshFormat{".ply", encode_ply},
    MeshFormat{".stl", encode_stl},
    MeshFormat{".glb", encode_glb, Creases::split_vertices},
#if ISOMARCH_WITH_3MF
    MeshFormat{".3mf", encode_3mf},
#endif
    MeshFormat{".gii", encode_gifti},
    MeshFormat{".vtp", encode_vtp},
};

const MeshFormat& format_of(const Path& path) {
    for (const MeshFormat& format : mesh_formats)
        if (has_ending(path, format.extension))
            return format;
    fail(ErrorCode::unsupported, "its extension is not that of a mesh format; use one of {}",
         fmt::join(mesh_extensions(), ", "));
}

template <typename T>
bool is_finite(const std::array<T, 3>& v) {
    return std::isfinite(v[0]) && std::isfinite(v[1]) && std::isfinite(v[2]);
}

void validate(const WriteOptions& options) {
    if (!std::isfinite(options.scale) || options.scale <= 0 || !is_finite(options.center))
        fail(ErrorCode::invalid_argument,
             "the scale ({}) must be positive, and it and the center finite", options.scale);
    const glm::dmat4 turn = to_glm(options.turn);
    const glm::dmat4 error = glm::transpose(turn) * turn - glm::dmat4(1);
    for (int column = 0; column < 4; ++column)
        if (!(glm::length(error[column]) < 1e-6))
            fail(ErrorCode::invalid_argument,
                 "`WriteOptions::turn` must be a rotation or reflection about the origin");
    for (const MeshPart& part : options.parts)
        if (!(part.opacity >= 0) || part.opacity > 1)
            fail(ErrorCode::invalid_argument, "an opacity is from 0 to 1, not {}", part.opacity);
}

void admit_attributes(const Mesh& piece, Export& out) {
    validate_attributes(piece);
    std::vector<MeshAttribute> kinds;
    kinds.reserve(piece.attributes.size());
    for (const MeshAttribute& attribute : piece.attributes)
        kinds.push_back({attribute.name, attribute.components});
    if (out.vertex_count == 0)
        out.attributes = kinds;
    if (kinds != out.attributes && !piece.positions.empty())
        fail(ErrorCode::invalid_argument,
             "a piece has other attributes than the first; give all the same, in one order");
}

/// Checks a piece and counts it in.
void admit(const Mesh& piece, Export& out) {
    admit_attributes(piece, out);
    if (out.vertex_count == 0)
        out.has_normals = !piece.normals.empty();
    if (piece.normals.size() != (out.has_normals ? piece.positions.size() : 0))
        fail(ErrorCode::invalid_argument,
             "a piece has {} positions and {} normals; give every vertex a normal, or none",
             piece.positions.size(), piece.normals.size());
    if (!std::ranges::all_of(piece.positions, [&](auto& p) { return is_finite(out.place(p)); }) ||
        !std::ranges::all_of(piece.normals, is_finite<float>))
        fail(ErrorCode::invalid_argument, "a vertex of the mesh is not finite");

    out.vertex_count += piece.positions.size();
    out.triangle_count += piece.triangles.size();
    const std::uint64_t own_vertices = out.vertex_count - out.first_vertex;
    for (const Triangle& triangle : piece.triangles)
        if (const std::uint32_t last = std::ranges::max(triangle); last >= own_vertices)
            fail(ErrorCode::invalid_argument, "a triangle uses vertex {}, but there are only {}",
                 last, own_vertices);
    if (out.first_vertex > 0 && out.vertex_count >> 32 != 0)
        fail(ErrorCode::too_large, "the parts have more vertices than 32 bits can number");
}

} // namespace
} // namespace io

struct MeshWriter::State {
    io::Export out;
    std::unique_ptr<io::Encoder> made_encoder{};

    /// It is made late, so that it knows what the vertices have.
    io::Encoder& encoder() {
        if (!made_encoder)
            made_encoder = io::format_of(out.path).encode(out);
        return *made_encoder;
    }

    void add(const Mesh& piece) {
        out.part_has_creases = out.part_has_creases || piece.crease_angle > 0;
        if (out.part_has_creases && out.vertex_count > out.first_vertex)
            fail(ErrorCode::invalid_argument, "a mesh with creases must be written in one piece");
        const io::Creases way = io::format_of(out.path).creases;
        if (!out.part_has_creases || piece.normals.empty() || way == io::Creases::by_itself) {
            encode(piece);
            return;
        }
        const Mesh split = split_creases(piece);
        if (way == io::Creases::split_vertices ||
            (!out.has_parts() && split.positions.size() == piece.positions.size()))
            encode(split);
        else
            encode({piece.positions, {}, piece.triangles, piece.vertex_gap, piece.attributes});
    }

    void encode(const Mesh& piece) {
        io::admit(piece, out);
        if (out.vertex_count > 0)
            encoder().add(piece);
    }

    void end_part() {
        if (out.vertex_count > out.first_vertex)
            encoder().end_part();
        out.first_vertex = out.vertex_count;
        out.first_triangle = out.triangle_count;
        out.part_has_creases = false;
    }

    /// A call holds the state itself, so that a failure removes the temporary files at once.
    static std::unique_ptr<State> take(std::unique_ptr<State>& state) {
        if (!state)
            fail(ErrorCode::invalid_argument, "this MeshWriter has already finished or failed");
        return std::move(state);
    }
};

MeshWriter::MeshWriter(const std::filesystem::path& path, const WriteOptions& options) {
    io::naming_file(path, [&] {
        io::format_of(path);
        io::validate(options);
        state_.reset(new State{{path, options}}); // NOLINT(modernize-make-unique): an aggregate
        state_->out.mend_parts();
    });
}

MeshWriter::MeshWriter(MeshWriter&&) noexcept = default;
MeshWriter& MeshWriter::operator=(MeshWriter&&) noexcept = default;
MeshWriter::~MeshWriter() = default;

void MeshWriter::add(const Mesh& piece) {
    auto state = State::take(state_);
    io::naming_file(state->out.path, [&] {
        if (const Affine& turn = state->out.options.turn; turn == Affine{})
            state->add(piece);
        else
            state->add(turned(piece, turn));
    });
    state_ = std::move(state);
}

void MeshWriter::begin_part(std::size_t part) {
    auto state = State::take(state_);
    io::Export& out = state->out;
    io::naming_file(out.path, [&] {
        const std::size_t next = out.part_index + (out.vertex_count > out.first_vertex ? 1 : 0);
        if (part < next || part >= out.options.parts.size())
            fail(ErrorCode::invalid_argument, "of its {} parts, the next cannot be number {}",
                 out.options.parts.size(), part);
        state->end_part();
        out.part_index = part;
    });
    state_ = std::move(state);
}

WriteReport MeshWriter::finish() {
    const auto state = State::take(state_);
    io::naming_file(state->out.path, [&] {
        state->end_part();
        state->encoder().finish();
    });
    state->out.file.commit();
    return state->out.report;
}

WriteReport save_mesh(const Mesh& mesh, const std::filesystem::path& path,
                      const WriteOptions& options) {
    MeshWriter writer(path, options);
    writer.add(mesh);
    return writer.finish();
}

std::vector<std::string> mesh_extensions() {
    std::vector<std::string> extensions;
    extensions.reserve(io::mesh_formats.size());
    for (const io::MeshFormat& format : io::mesh_formats)
        extensions.emplace_back(format.extension);
    return extensions;
}

} // namespace isomarch
