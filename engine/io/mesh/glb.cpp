#include "compute/base/fail.hpp"
#include "engine/core/math.hpp"
#include "engine/io/mesh/binary.hpp"

#include <glm/gtc/color_space.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace isomarch::io {
namespace {

using Json = nlohmann::json;

enum {
    gltf_points = 0,
    gltf_unsigned_int = 5125,
    gltf_float = 5126,
    gltf_array_buffer = 34962,
    gltf_element_array_buffer = 34963
};

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json asset(const Export& out) {
    const WriteOptions& options = out.options;
    Json extras{{"center", options.center}, {"scale", options.scale}};
    if (!options.source.empty())
        extras["source"] = options.source;
    if (options.level)
        extras["level"] = *options.level;
    if (!options.units.empty())
        extras["units"] = options.units;
    if (!out.space_mark().empty())
        extras["comment"] = out.space_mark();
    return {{"version", "2.0"}, {"generator", "Isomarch"}, {"extras", extras}};
}

/// Through the bytes that other formats hold, of which a table is faster than the formula.
Float3 in_linear_light(const ColorBytes& color) {
    static const auto table = [] {
        std::array<float, 256> linear{};
        for (int byte = 0; float& entry : linear)
            entry = glm::convertSRGBToLinear(glm::vec3(float(byte++) / 255)).x;
        return linear;
    }();
    return {table[color[0]], table[color[1]], table[color[2]]};
}

/// Without one, a mesh is drawn as metal.
Json material_of(const MeshPart& part, bool has_vertex_colors) {
    Json color = has_vertex_colors ? Float3{1, 1, 1} : in_linear_light(part.color);
    color.push_back(part.opacity);
    Json material{{"name", part.name},
                  {"pbrMetallicRoughness",
                   {{"baseColorFactor", color}, {"metallicFactor", 0}, {"roughnessFactor", 0.6}}}};
    if (part.opacity < 1)
        material["alphaMode"] = "BLEND";
    return material;
}

/// More than the JSON can take, with the longest numbers.
std::size_t room_for_json(const Export& out) {
    constexpr std::size_t room_for_mesh = 1024;
    std::size_t room =
        text_of(asset(out)).size() + (out.has_vertex_colors() ? 2 : 1) * room_for_mesh;
    for (const MeshPart& part : out.options.parts)
        room += room_for_mesh + 3 * text_of(part.name).size();
    return room / 4 * 4;
}

/// Vertices go straight into the file, after room for the JSON; indices wait in a spool. A glTF
/// library would want the whole buffer in memory.
class GlbEncoder final : public Encoder {
public:
    explicit GlbEncoder(Export& out) : out_(out), json_size_(room_for_json(out)) {
        out.file.append(std::string(buffer_start(), ' '));
    }

    void add(const Mesh& piece) override {
        if (buffer_start() + vertex_bytes() + index_bytes() >
            std::numeric_limits<std::uint32_t>::max())
            fail(ErrorCode::too_large, "GLB holds at most 4 GiB; write PLY, or simplify the mesh");
        const std::vector<Float3> positions = float_positions(piece, out_);
        for (const Float3& position : positions)
            for (int axis = 0; axis < 3; ++axis) {
                box_.lower[axis] = std::min(box_.lower[axis], position[axis]);
                box_.upper[axis] = std::max(box_.upper[axis], position[axis]);
            }
        const MeshAttribute* const colors = piece.attribute(color_attribute);
        put_vertices(vertices_, positions, piece, [&](std::size_t vertex) {
            if (colors)
                vertices_.put(in_linear_light(to_color_bytes(color_at(*colors, vertex))));
        });
        spool_.append(std::as_bytes(std::span(piece.triangles)));
    }

    void end_part() override {
        if (out_.triangle_count > out_.first_triangle) // glTF allows no empty mesh.
            describe_part();
        box_ = {};
    }

    void finish() override {
        vertices_.flush();
        out_.file.append(spool_);
        if (root_.contains("meshes"))
            describe_views();
        else
            add_stand_in();
        const auto file_size = std::uint32_t(out_.file.size());
        const auto buffer_size = std::uint32_t(file_size - buffer_start());
        root_["buffers"][0]["byteLength"] = buffer_size;

        const std::string json = text_of(root_);
        out_.file.write(json_start, std::as_bytes(std::span(json)));
        write_words(0, {word("glTF"), 2, file_size, std::uint32_t(json_size_), word("JSON")});
        write_words(json_start + json_size_, {buffer_size, word("BIN")});
    }

private:
    static constexpr std::size_t json_start = 20;
    static constexpr std::size_t chunk_header_size = 8;

    struct FloatBox {
        Float3 lower{INFINITY, INFINITY, INFINITY};
        Float3 upper{-INFINITY, -INFINITY, -INFINITY};
    };

    static std::uint32_t word(std::string_view letters) {
        std::uint32_t word = 0;
        std::memcpy(&word, letters.data(), letters.size());
        return word;
    }
    void write_words(std::uint64_t offset, const std::vector<std::uint32_t>& words) {
        out_.file.write(offset, std::as_bytes(std::span(words)));
    }

    std::vector<const char*> vertex_members() const {
        std::vector<const char*> members{"POSITION"};
        if (out_.has_normals)
            members.push_back("NORMAL");
        if (out_.has_vertex_colors())
            members.push_back("COLOR_0");
        return members;
    }
    std::uint64_t buffer_start() const { return json_start + json_size_ + chunk_header_size; }
    std::uint64_t stride() const { return sizeof(Float3) * vertex_members().size(); }
    std::uint64_t vertex_bytes() const { return out_.vertex_count * stride(); }
    std::uint64_t index_bytes() const { return out_.triangle_count * sizeof(Triangle); }

    /// Returns its number.
    std::size_t append(const char* list, Json item) {
        root_[list].push_back(std::move(item));
        return root_[list].size() - 1;
    }
    void add_node(Json node) {
        const std::size_t number = append("nodes", std::move(node));
        root_["scenes"][0]["nodes"].push_back(number);
    }

    void describe_part() {
        Json primitive;
        primitive["indices"] =
            append("accessors", {{"bufferView", 1},
                                 {"byteOffset", out_.first_triangle * sizeof(Triangle)},
                                 {"componentType", gltf_unsigned_int},
                                 {"count", 3 * (out_.triangle_count - out_.first_triangle)},
                                 {"type", "SCALAR"}});
        for (std::uint64_t offset = 0; const char* const member : vertex_members()) {
            Json vectors{{"bufferView", 0},
                         {"byteOffset", out_.first_vertex * stride() + offset},
                         {"componentType", gltf_float},
                         {"count", out_.vertex_count - out_.first_vertex},
                         {"type", "VEC3"}};
            if (offset == 0)
                vectors.update({{"min", box_.lower}, {"max", box_.upper}});
            primitive["attributes"][member] = append("accessors", std::move(vectors));
            offset += sizeof(Float3);
        }
        if (out_.has_parts() || out_.has_vertex_colors())
            primitive["material"] =
                append("materials", material_of(out_.has_parts() ? out_.part() : MeshPart{"colors"},
                                                out_.has_vertex_colors()));

        Json mesh{{"primitives", Json::array({primitive})}};
        Json node;
        if (out_.has_parts()) {
            mesh["name"] = node["name"] = out_.part().name;
            node["extras"]["label"] = out_.part().label;
        }
        node["mesh"] = append("meshes", std::move(mesh));
        add_node(std::move(node));
    }

    /// glTF allows an empty scene, but VTK wants a buffer and assimp a mesh. This is one point that
    /// cannot be seen.
    void add_stand_in() {
        const Float3 origin{};
        append("bufferViews", {{"buffer", 0},
                               {"byteOffset", out_.file.size() - buffer_start()},
                               {"byteLength", sizeof origin}});
        out_.file.append(std::as_bytes(std::span(origin)));
        append("accessors", {{"bufferView", 0},
                             {"componentType", gltf_float},
                             {"count", 1},
                             {"type", "VEC3"},
                             {"min", origin},
                             {"max", origin}});
        append("materials", material_of({.name = "empty", .opacity = 0}, false));
        const Json point{{"attributes", {{"POSITION", 0}}}, {"material", 0}, {"mode", gltf_points}};
        append("meshes", {{"primitives", Json::array({point})}});
        add_node({{"name", "empty"}, {"mesh", 0}});
    }

    void describe_views() {
        root_["bufferViews"] = {{{"buffer", 0},
                                 {"byteLength", vertex_bytes()},
                                 {"byteStride", stride()},
                                 {"target", gltf_array_buffer}},
                                {{"buffer", 0},
                                 {"byteOffset", vertex_bytes()},
                                 {"byteLength", index_bytes()},
                                 {"target", gltf_element_array_buffer}}};
    }

    Export& out_;
    std::size_t json_size_;
    Json root_{{"asset", asset(out_)}, {"scene", 0}};
    OutputFile spool_{out_.path};
    Records vertices_{out_.file};
    FloatBox box_;
};

} // namespace

std::unique_ptr<Encoder> encode_glb(Export& out) {
    return std::make_unique<GlbEncoder>(out);
}

} // namespace isomarch::io
