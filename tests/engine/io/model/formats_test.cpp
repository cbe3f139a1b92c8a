#include "engine/core/math.hpp"
#include "tests/engine/io/files.hpp"

#include <isomarch/mesh_file.hpp>

#include <fmt/format.h>

namespace isomarch::test {
namespace {

const Mesh tetrahedron{
    {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, {}, {{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {0, 3, 2}}};

double signed_volume(const Mesh& model) {
    double volume = 0;
    for (const auto& [a, b, c] : model.triangles)
        volume += glm::determinant(glm::dmat3(
            to_glm(model.positions[a]), to_glm(model.positions[b]), to_glm(model.positions[c])));
    return volume / 6;
}

void check_model_refused(const Path& path, ErrorCode code, std::string_view words) {
    check_error([&] { load_model(path); }, code, words);
}

/// The tetrahedron as mesh 0, with 4 bytes between its vertices, and as a strip in mesh 1.
Path save_glb(const Folder& folder, std::string_view rest,
              std::string_view positions = R"("count":4)") {
    std::string binary;
    for (const auto& [x, y, z] : tetrahedron.positions)
        binary += bytes_of(std::array{float(x), float(y), float(z), 99.0F});
    for (const Triangle& triangle : tetrahedron.triangles)
        for (const std::uint32_t vertex : triangle)
            binary += char(vertex);
    binary += bytes_of(std::array<char, 8>{0, 2, 1, 3, 0, 2, 3}) + bytes_of(Float3{0, 0, 6});
    std::string json = fmt::format(R"({{"buffers":[{{"byteLength":96}}],
        "bufferViews":[{{"buffer":0,"byteLength":64,"byteStride":16}},{{"buffer":0,"byteOffset":64,"byteLength":32}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3",{}}},
                     {{"bufferView":1,"componentType":5121,"type":"SCALAR","count":12}},
                     {{"bufferView":1,"byteOffset":12,"componentType":5121,"type":"SCALAR","count":6}}],
        "meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"indices":1}},{{"attributes":{{"POSITION":0}},"mode":1}}]}},
                  {{"primitives":[{{"attributes":{{"POSITION":0}},"indices":2,"mode":5}}]}}],{}}})",
                                   positions, rest);
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = [](std::size_t bytes) { return bytes_of(std::uint32_t(bytes)); };
    return folder.write("a.glb", "glTF" + size(2) + size(28 + json.size() + binary.size()) +
                                     size(json.size()) + "JSON" + json + size(binary.size()) +
                                     std::string("BIN\0", 4) + binary);
}

} // namespace

TEST_CASE("what is written can be read as a model") {
    const Folder folder;
    for (const std::string ending : {".stl", ".PLY", ".glb"}) {
        const Path path = folder / ("a" + ending);
        save_mesh(tetrahedron, path);
        CHECK(signed_volume(load_model(path)) == 1);
        check_model_damage(path);
    }
}

TEST_CASE("STL is text or binary, whatever its first word") {
    const Folder folder;
    std::string text = "\xEF\xBB\xBF SOLID vertex 1\r\n";
    for (const Triangle& triangle : tetrahedron.triangles) {
        text += "facet normal nan nan nan\r\n\touter loop\r\n";
        for (const std::uint32_t vertex : triangle) {
            const auto [x, y, z] = tetrahedron.positions[vertex];
            text += fmt::format("VERTEX {:+E} {} {}\r\n", x, y, z);
        }
        text += "endloop endfacet\r\n";
    }
    CHECK(signed_volume(load_model(folder.write("a.stl", text + "endsolid"))) == 1);
    check_model_damage(folder / "a.stl");
    CHECK(signed_volume(load_model(
              folder.write("a.stl", text + "endsolid a\n" + text.substr(3) + "endsolid"))) == 2);

    save_mesh(tetrahedron, folder / "a.stl");
    std::string binary =
        read_file(folder / "a.stl").replace(0, 80, fmt::format("{:80}", "solid facet"));
    CHECK(signed_volume(load_model(folder.write("a.stl", binary + "more"))) == 1);
    check_model_refused(folder.write("a.stl", binary.replace(80, 4, bytes_of(~0U))),
                        ErrorCode::bad_data, "4294967295 triangles");
}

TEST_CASE("PLY is text or binary, with any properties and polygons") {
    const Folder folder;
    const auto header = [](std::string_view format, std::string_view faces) {
        return fmt::format(
            "ply\r\nformat {} 1.0\r\ncomment element x 1\r\nelement vertex 5\r\nproperty uchar "
            "red\r\n"
            "property double z\r\nproperty float32 y\r\nproperty short x\r\n{}end_header\n",
            format, faces);
    };
    const std::string faces =
        "element face 5\nproperty list uchar int vertex_index\nproperty list uchar uchar other\n";
    const std::vector<Double3> pyramid{{0, 0, 0}, {3, 0, 0}, {3, 2, 0}, {0, 2, 0}, {0, 0, 1}};
    std::string vertices;
    std::string binary;
    for (const auto& [x, y, z] : pyramid) {
        vertices += fmt::format("9 {} {} {}\n", z, y, x);
        binary += "9" + bytes_of(z, ByteOrder::big) + bytes_of(float(y), ByteOrder::big) +
                  bytes_of(std::int16_t(x), ByteOrder::big);
    }
    std::string text = vertices;
    for (const std::vector<int>& face :
         {std::vector{3, 2, 1, 0}, {0, 1, 4}, {1, 2, 4}, {2, 3, 4}, {3, 0, 4}}) {
        text += std::to_string(face.size());
        binary += char(face.size());
        for (const int vertex : face) {
            text += fmt::format(" {}", vertex);
            binary += bytes_of(vertex, ByteOrder::big);
        }
        text += " 1 7\n";
        binary += "\1\7";
    }
    for (const std::string& file :
         {header("ascii", faces) + text, header("binary_big_endian", faces) + binary}) {
        CHECK(signed_volume(load_model(folder.write("a.ply", file))) == 2);
        check_model_damage(folder / "a.ply");
    }
    const std::string strips = "element tristrips 1\nproperty list int int vertex_indices\n";
    CHECK(signed_volume(load_model(folder.write("a.ply", header("ascii", strips) + vertices +
                                                             "8 0 1 4 2 3 -1 0 4"))) == 2);
    check_model_refused(folder.write("a.ply", header("ascii", "") + vertices), ErrorCode::bad_data,
                        "no faces");
    check_model_refused(folder.write("a.ply", header("ascii", strips) + vertices + "3 0 1 5"),
                        ErrorCode::bad_data, "vertex 5");
    check_model_refused(
        folder.write("a.ply", header("ascii", "element face 4000000000\nproperty int a\n") + text),
        ErrorCode::bad_data, "truncated");
}

TEST_CASE("GLB nodes put their meshes in place") {
    const Folder folder;
    const Mesh model =
        load_model(save_glb(folder, R"("scene":1,"scenes":[{"nodes":[2]},{"nodes":[0]}],"nodes":[
        {"children":[1],"matrix":[1,0,0,0, 0,1,0,0, 0,0,2,0, 10,0,0,1]},
        {"mesh":0,"translation":[0,5,0],"rotation":[0,0,0.7071067811865476,0.7071067811865476],"scale":[-3,1,1]},
        {"mesh":0}])"));
    check_model_damage(folder / "a.glb");
    CHECK(signed_volume(model) == Approx(6)); // Mirrored, and still facing out.
    for (const Double3& corner : {Double3{10, 2, 0}, {8, 5, 0}, {10, 5, 6}})
        CHECK(std::ranges::any_of(model.positions, [&](const Double3& p) {
            return glm::distance(to_glm(p), to_glm(corner)) < 1e-9;
        }));

    const std::string twice = R"("nodes":[{"mesh":1,"children":[1]},{"mesh":0}])";
    CHECK(signed_volume(load_model(save_glb(folder, twice))) == 2);
    CHECK(signed_volume(load_model(save_glb(folder, twice, R"("count":4,"sparse":{"count":1,
        "indices":{"bufferView":1,"byteOffset":18,"componentType":5121},"values":{"bufferView":1,"byteOffset":20}})"))) ==
          4);
    check_model_damage(folder / "a.glb");

    check_model_refused(save_glb(folder, twice, R"("count":5)"), ErrorCode::bad_data,
                        "beyond its buffer");
    check_model_refused(save_glb(folder, twice, R"("count":3)"), ErrorCode::bad_data, "vertex 3");
    check_model_refused(save_glb(folder, R"("scenes":[{"nodes":[0]}],"nodes":[{"children":[0]}])"),
                        ErrorCode::bad_data, "its own");
    check_model_refused(
        save_glb(folder, twice + R"(,"extensionsRequired":["KHR_draco_mesh_compression"])"),
        ErrorCode::unsupported, "Draco");
}

} // namespace isomarch::test
