#include "engine/extract/vertex_extra.hpp"

namespace isomarch {
namespace {

template <typename T>
std::span<const T> items_in(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

void set_materials(Mesh& mesh, std::span<const VertexMaterials> vertices) {
    MeshAttribute indices{
        .name = std::string(material_indices_attribute), .components = 4, .blends = false};
    MeshAttribute weights{
        .name = std::string(material_weights_attribute), .components = 4, .blends = false};
    for (const VertexMaterials& vertex : vertices) {
        indices.values.insert(indices.values.end(), vertex.indices.begin(), vertex.indices.end());
        for (const std::uint8_t weight : vertex.weights)
            weights.values.push_back(float(weight) / 255);
    }
    mesh.set_attribute(std::move(indices));
    mesh.set_attribute(std::move(weights));
}

} // namespace

std::size_t size_of(VertexExtra extra) {
    if (extra == VertexExtra::none)
        return 0;
    return extra == VertexExtra::color ? sizeof(VertexColor) : sizeof(VertexMaterials);
}

void set_extras(Mesh& mesh, VertexExtra extra, std::span<const std::byte> bytes) {
    if (extra == VertexExtra::color)
        set_colors(mesh, items_in<VertexColor>(bytes));
    else if (extra == VertexExtra::materials)
        set_materials(mesh, items_in<VertexMaterials>(bytes));
}

} // namespace isomarch
