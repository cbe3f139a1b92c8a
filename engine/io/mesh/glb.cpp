#include "compute/base/fail.hpp"
#include "engine/io/mesh/binary.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch::io {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json asset(const WriteOptions& options) {
    Json extras{{"center", options.center}, {"scale", options.scale}};
    if (!options.source.empty())
        extras["source"] = options.source;
    if (options.level)
        extras["level"] = *options.level;
    if (!options.units.empty())
        extras["units"] = options.units;
    return {{"version", "2.0"}, {"generator", "Isomarch"}, {"extras", extras}};
}

/// Vertices go straight into the file, after room for the JSON; indices wait in a spool. A glTF
/// library would want the whole buffer in memory.
class GlbEncoder final : public Encoder {
public:
    explicit GlbEncoder(Export& out)
        : out_(out), json_size_((text_of(asset(out.options)).size() + room_for_scene) / 4 * 4) {
        out.file.append(std::string(buffer_start(), ' '));
    }

    void add(const Mesh& piece) override {
        if (buffer_start() + vertex_bytes() + index_bytes() >
            std::numeric_limits<std::uint32_t>::max())
            fail(ErrorCode::too_large, "GLB holds at most 4 GiB; write PLY, or simplify the mesh");
        const std::vector<Float3> positions = float_positions(piece, out_);
        for (const Float3& position : positions)
            for (int axis = 0; axis < 3; ++axis) {
                lower_[axis] = std::min(lower_[axis], position[axis]);
                upper_[axis] = std::max(upper_[axis], position[axis]);
            }
        put_vertices(vertices_, positions, piece);
        spool_.append(std::as_bytes(std::span(piece.triangles)));
    }

    void finish() override {
        vertices_.flush();
        out_.file.append(spool_);
        const auto file_size = std::uint32_t(out_.file.size());

        Json root{{"asset", asset(out_.options)},
                  {"scene", 0},
                  {"scenes", Json::array({Json::object()})}};
        if (out_.triangle_count > 0) // glTF allows no empty mesh, but an empty scene.
            describe_mesh(root);
        const std::string json = text_of(root);
        out_.file.write(json_start, std::as_bytes(std::span(json)));

        // Without a buffer, the JSON's padding runs on over the second chunk's header.
        const bool has_buffer = file_size > buffer_start();
        const auto json_chunk = std::uint32_t(json_size_ + (has_buffer ? 0 : chunk_header_size));
        write_words(0, {word("glTF"), 2, file_size, json_chunk, word("JSON")});
        if (has_buffer)
            write_words(json_start + json_size_,
                        {std::uint32_t(file_size - buffer_start()), word("BIN")});
    }

private:
    static constexpr std::size_t json_start = 20;
    static constexpr std::size_t chunk_header_size = 8;
    /// More than `describe_mesh` can add with the longest numbers.
    static constexpr std::size_t room_for_scene = 1024;

    static std::uint32_t word(std::string_view letters) {
        std::uint32_t word = 0;
        std::memcpy(&word, letters.data(), letters.size());
        return word;
    }
    void write_words(std::uint64_t offset, const std::vector<std::uint32_t>& words) {
        out_.file.write(offset, std::as_bytes(std::span(words)));
    }

    std::uint64_t buffer_start() const { return json_start + json_size_ + chunk_header_size; }
    std::uint64_t stride() const { return sizeof(Float3) * (out_.has_normals ? 2 : 1); }
    std::uint64_t vertex_bytes() const { return out_.vertex_count * stride(); }
    std::uint64_t index_bytes() const { return out_.triangle_count * sizeof(Triangle); }

    void describe_mesh(Json& root) const {
        enum {
            unsigned_int = 5125,
            single_float = 5126,
            array_buffer = 34962,
            element_array_buffer = 34963
        };
        root["scenes"][0]["nodes"][0] = 0;
        root["nodes"][0]["mesh"] = 0;
        root["buffers"][0]["byteLength"] = vertex_bytes() + index_bytes();
        root["bufferViews"] = {{{"buffer", 0},
                                {"byteLength", vertex_bytes()},
                                {"byteStride", stride()},
                                {"target", array_buffer}},
                               {{"buffer", 0},
                                {"byteOffset", vertex_bytes()},
                                {"byteLength", index_bytes()},
                                {"target", element_array_buffer}}};

        Json& accessors = root["accessors"];
        Json& primitive = root["meshes"][0]["primitives"][0];
        const Json vectors{{"bufferView", 0},
                           {"componentType", single_float},
                           {"count", out_.vertex_count},
                           {"type", "VEC3"}};
        primitive["indices"] = 0;
        accessors[0] = {{"bufferView", 1},
                        {"componentType", unsigned_int},
                        {"count", 3 * out_.triangle_count},
                        {"type", "SCALAR"}};
        primitive["attributes"]["POSITION"] = 1;
        accessors[1] = vectors;
        accessors[1]["min"] = lower_;
        accessors[1]["max"] = upper_;
        if (out_.has_normals) {
            primitive["attributes"]["NORMAL"] = 2;
            accessors[2] = vectors;
            accessors[2]["byteOffset"] = sizeof(Float3);
        }
    }

    Export& out_;
    std::size_t json_size_;
    OutputFile spool_{out_.path};
    Records vertices_{out_.file};
    Float3 lower_{INFINITY, INFINITY, INFINITY};
    Float3 upper_{-INFINITY, -INFINITY, -INFINITY};
};

} // namespace

std::unique_ptr<Encoder> encode_glb(Export& out) {
    return std::make_unique<GlbEncoder>(out);
}

} // namespace isomarch::io
