#include <isomarch/mesh_file.hpp>

#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/mesh/encoder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace isomarch {
namespace io {
namespace {

struct MeshFormat {
    std::string_view extension;
    std::unique_ptr<Encoder> (*encode)(Export&);
};

constexpr std::array mesh_formats{
    MeshFormat{".obj", encode_obj},
    MeshFormat{".ply", encode_ply},
    MeshFormat{".stl", encode_stl},
    MeshFormat{".glb", encode_glb},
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

/// Checks a piece and counts it in.
void admit(const Mesh& piece, Export& out) {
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
    for (const Triangle& triangle : piece.triangles)
        if (const std::uint32_t last = std::ranges::max(triangle); last >= out.vertex_count)
            fail(ErrorCode::invalid_argument, "a triangle uses vertex {}, but there are only {}",
                 last, out.vertex_count);
}

} // namespace
} // namespace io

struct MeshWriter::State {
    io::Export out;
    std::unique_ptr<io::Encoder> encoder{};

    /// A call holds the state itself, so that a failure removes the temporary files at once.
    static std::unique_ptr<State> take(std::unique_ptr<State>& state) {
        if (!state)
            fail(ErrorCode::invalid_argument, "this MeshWriter has already finished or failed");
        return std::move(state);
    }
};

MeshWriter::MeshWriter(const std::filesystem::path& path, const WriteOptions& options) {
    io::naming_file(path, [&] {
        const io::MeshFormat& format = io::format_of(path);
        if (!std::isfinite(options.scale) || options.scale <= 0 || !io::is_finite(options.center))
            fail(ErrorCode::invalid_argument,
                 "the scale ({}) must be positive, and it and the center finite", options.scale);
        state_.reset(new State{{path, options}}); // NOLINT(modernize-make-unique): an aggregate
        state_->encoder = format.encode(state_->out);
    });
}

MeshWriter::MeshWriter(MeshWriter&&) noexcept = default;
MeshWriter& MeshWriter::operator=(MeshWriter&&) noexcept = default;
MeshWriter::~MeshWriter() = default;

void MeshWriter::add(const Mesh& piece) {
    auto state = State::take(state_);
    io::naming_file(state->out.path, [&] {
        io::admit(piece, state->out);
        state->encoder->add(piece);
    });
    state_ = std::move(state);
}

WriteReport MeshWriter::finish() {
    const auto state = State::take(state_);
    io::naming_file(state->out.path, [&] { state->encoder->finish(); });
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
