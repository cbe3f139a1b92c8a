#include "engine/core/math.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/model/gltf_accessor.hpp"
#include "engine/io/model/model.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cstring>
#include <numeric>
#include <set>

namespace isomarch::io {
namespace {

Gltf take_glb_apart(std::string_view bytes) {
    const auto word = [&](std::size_t offset) {
        std::uint32_t value = 0;
        if (offset + sizeof value <= bytes.size())
            std::memcpy(&value, &bytes[offset], sizeof value);
        return std::size_t{value};
    };
    constexpr std::size_t json_start = 20;
    if (!bytes.starts_with("glTF"))
        fail(ErrorCode::bad_data, "it does not begin with a GLB header");
    if (bytes.size() >= json_start && word(4) != 2)
        fail(ErrorCode::unsupported, "it is glTF {}, and only 2 is read", word(4));
    const std::size_t json_end = json_start + word(12);
    if (word(8) > bytes.size() || json_end > bytes.size())
        fail(ErrorCode::bad_data, "truncated: it has {} bytes, but states more", bytes.size());

    // Copying or comparing JSON recurses, so its depth is limited.
    const auto limit_depth = [](int depth, auto, auto&) {
        constexpr int max_depth = 100;
        if (depth > max_depth)
            fail(ErrorCode::too_large, "its JSON is nested more than {} deep", max_depth);
        return true;
    };
    return {nlohmann::json::parse(bytes.substr(json_start, word(12)), limit_depth),
            bytes.substr(std::min(json_end + 8, bytes.size()), word(json_end))};
}

/// Others are about materials, textures, lights and the like.
void check_extensions(const Gltf& gltf) {
    const auto lists = [&](const char* list, std::string_view part) {
        const auto names = gltf.json.value(list, std::vector<std::string>());
        return std::ranges::any_of(
            names, [&](const std::string& name) { return name.find(part) != std::string::npos; });
    };
    if (lists("extensionsRequired", "draco") || lists("extensionsRequired", "meshopt"))
        fail(ErrorCode::unsupported,
             "its geometry is compressed with Draco or meshopt; save it uncompressed");
    if (lists("extensionsUsed", "gpu_instancing"))
        fail(ErrorCode::unsupported,
             "it uses EXT_mesh_gpu_instancing; save its instances as nodes");
}

glm::dmat4 node_transform(const nlohmann::json& node) {
    if (node.contains("matrix"))
        return glm::make_mat4(node["matrix"].get<std::array<double, 16>>().data());
    const auto [x, y, z, w] = node.value("rotation", std::array<double, 4>{0, 0, 0, 1});
    return glm::translate(glm::dmat4(1), to_glm(node.value("translation", Double3{}))) *
           glm::mat4_cast(glm::normalize(glm::dquat(w, x, y, z))) *
           glm::scale(glm::dmat4(1), to_glm(node.value("scale", Double3{1, 1, 1})));
}

/// The nodes of the scene, or without one, those that are nobody's children.
std::vector<std::size_t> root_nodes(const Gltf& gltf) {
    using Indices = std::vector<std::size_t>;
    if (gltf.json.contains("scenes"))
        return gltf.entry("scenes", gltf.json.value("scene", 0U)).value("nodes", Indices());
    const nlohmann::json nodes = gltf.json.value("nodes", nlohmann::json::array());
    std::set<std::size_t> roots;
    while (roots.size() < nodes.size())
        roots.insert(roots.size());
    for (const nlohmann::json& node : nodes)
        for (const std::size_t child : node.value("children", Indices()))
            roots.erase(child);
    return {roots.begin(), roots.end()};
}

enum class PrimitiveMode { triangles = 4, strip, fan };

struct PlacedPrimitive {
    const nlohmann::json* primitive;
    glm::dmat4 to_world;
};

std::vector<PlacedPrimitive> place_primitives(const Gltf& gltf) {
    constexpr std::uint64_t max_elements = 300'000'000;
    constexpr std::size_t max_primitives = 1'000'000;
    std::vector<std::pair<std::size_t, glm::dmat4>> pending;
    for (const std::size_t root : root_nodes(gltf))
        pending.emplace_back(root, 1);
    std::set<std::size_t> seen;
    std::vector<PlacedPrimitive> placed;
    std::uint64_t elements = 0;
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const std::size_t index = pending[next].first;
        const nlohmann::json& node = gltf.entry("nodes", index);
        if (!seen.insert(index).second)
            fail(ErrorCode::bad_data, "its node {} has two parents, or is its own", index);
        const glm::dmat4 to_world = pending[next].second * node_transform(node);
        for (const std::size_t child : node.value("children", std::vector<std::size_t>()))
            pending.emplace_back(child, to_world);
        if (!node.contains("mesh"))
            continue;
        for (const nlohmann::json& primitive :
             gltf.entry("meshes", node["mesh"]).at("primitives")) {
            // A skinned mesh ignores its node's transform, and rests as it is stored.
            placed.push_back({&primitive, node.contains("skin") ? glm::dmat4(1) : to_world});
            elements += primitive.contains("indices") ? gltf.count(primitive["indices"]) : 0;
            if (const nlohmann::json& attributes = primitive.at("attributes");
                attributes.contains("POSITION"))
                elements += gltf.count(attributes["POSITION"]);
            if (elements > max_elements || placed.size() > max_primitives)
                fail(ErrorCode::too_large,
                     "its nodes place more than {} primitives, or {} vertices and indices",
                     max_primitives, max_elements);
        }
    }
    return placed;
}

void add_primitive(const Gltf& gltf, const PlacedPrimitive& placed, Faces& faces) {
    const nlohmann::json& primitive = *placed.primitive;
    const auto mode = PrimitiveMode(primitive.value("mode", int(PrimitiveMode::triangles)));
    if (mode < PrimitiveMode::triangles || !primitive["attributes"].contains("POSITION"))
        return;
    const std::size_t first = faces.positions.size();
    const std::vector<double> coordinates = gltf.read(primitive["attributes"]["POSITION"], 3);
    for (std::size_t i = 0; i < coordinates.size(); i += 3)
        faces.positions.push_back(
            to_array(glm::dvec3(placed.to_world * glm::dvec4(glm::make_vec3(&coordinates[i]), 1))));

    std::vector<double> indices(faces.positions.size() - first);
    std::iota(indices.begin(), indices.end(), 0);
    if (primitive.contains("indices"))
        indices = gltf.read(primitive["indices"], 1);
    const auto vertex = [&](std::size_t i) {
        if (!is_index(indices[i], faces.positions.size() - first))
            fail(ErrorCode::bad_data, "a triangle uses vertex {}, which does not exist",
                 indices[i]);
        return std::uint32_t(first + std::size_t(indices[i]));
    };
    const bool is_mirrored = glm::determinant(placed.to_world) < 0;
    for (std::size_t i = 2; i < indices.size(); i += mode == PrimitiveMode::triangles ? 3 : 1) {
        Triangle triangle{vertex(mode == PrimitiveMode::fan ? 0 : i - 2), vertex(i - 1), vertex(i)};
        if (is_mirrored != (mode == PrimitiveMode::strip && i % 2 == 1))
            std::swap(triangle[1], triangle[2]);
        faces.add(triangle);
    }
}

} // namespace

Faces read_glb(const Path& path) try {
    const std::string bytes = read_model_file(path);
    const Gltf gltf = take_glb_apart(bytes);
    check_extensions(gltf);
    Faces faces;
    for (const PlacedPrimitive& placed : place_primitives(gltf))
        add_primitive(gltf, placed, faces);
    return faces;
} catch (const nlohmann::json::exception& error) {
    std::string_view cause = error.what();
    take_word(cause); // The exception's own name.
    fail(ErrorCode::bad_data, "its JSON is wrong: {}", printable(trim(cause), 200));
}

} // namespace isomarch::io
