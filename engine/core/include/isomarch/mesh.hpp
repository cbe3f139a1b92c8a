#pragma once

#include <isomarch/grid.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace isomarch {

/// Three vertex numbers, counter-clockwise seen from outside.
using Triangle = std::array<std::uint32_t, 3>;

/// Numbers for each vertex of a mesh.
struct MeshAttribute {
    std::string name{};
    /// How many each vertex has, from 1 to 4.
    int components = 1;
    std::vector<float> values{};
    /// False for such as labels, between which there is nothing. Simplifying then picks one.
    bool blends = true;

    bool operator==(const MeshAttribute&) const = default;
};

/// The attributes that colouring gives: one number, and three of sRGB from 0 to 1.
inline constexpr std::string_view value_attribute = "value";
inline constexpr std::string_view color_attribute = "color";
/// Those of a world's meshes: four materials' numbers, and their weights, which add up to 1.
inline constexpr std::string_view material_indices_attribute = "material_indices";
inline constexpr std::string_view material_weights_attribute = "material_weights";

/// An indexed triangle mesh in main memory, in world space.
struct Mesh {
    std::vector<Double3> positions{};
    /// One for each position: outward, of unit length.
    std::vector<Float3> normals{};
    std::vector<Triangle> triangles{};
    /// No two vertices are closer than this, so a writer may round well below it. Zero means
    /// unknown, and writers then keep every digit.
    double vertex_gap = 0;
    std::vector<MeshAttribute> attributes{};
    /// In degrees, and zero for none. Triangles that meet at a greater angle are to be drawn with
    /// normals of their own, which `split_creases` gives.
    double crease_angle = 0;
    /// If not empty, that holds only at the vertices for which this is not 0.
    std::vector<std::uint8_t> on_crease{};

    /// Null if there is none of that name.
    [[nodiscard]] const MeshAttribute* attribute(std::string_view name) const;
    /// Replaces any of the same name.
    void set_attribute(MeshAttribute attribute);
};

/// A copy to draw, with a vertex and normal for each side of a crease. The triangles keep their
/// order, and the new vertices follow the old. Throws unless each vertex has a normal, and each
/// triangle's vertices exist.
[[nodiscard]] Mesh split_creases(const Mesh& mesh);

} // namespace isomarch
