#include "tests/engine/io/files.hpp"

#include <isomarch/mesh_file.hpp>

#include <fmt/format.h>
#include <tiny_gltf.h>
#include <tiny_obj_loader.h>

#include <cmath>
#include <csignal>
#include <cstring>
#include <random>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

namespace isomarch::test {
namespace {

/// Triangles that reach far back among the vertices, on coordinates that every format holds
/// exactly.
Mesh scattered_mesh(std::uint32_t vertex_count) {
    Mesh mesh{.vertex_gap = 0.25};
    std::mt19937 random(1);
    for (std::uint32_t i = 0; i < vertex_count; ++i) {
        mesh.positions.push_back({0.25 * i, -0.5 * (i % 7), double(random() % 100)});
        mesh.normals.push_back({0, i % 2 == 0 ? 0.6f : -0.6f, 0.8f});
        if (i >= 2)
            mesh.triangles.push_back({i, i - 1, std::uint32_t(random() % (i - 1))});
    }
    return mesh;
}

template <typename T>
T take(std::string_view& bytes) {
    T value{};
    if (bytes.size() < sizeof value)
        FAIL("the file ends early");
    bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

Double3 take_position(std::string_view& bytes) {
    const auto [x, y, z] = take<Float3>(bytes);
    return {x, y, z};
}

void take_vertices(std::string_view& bytes, std::size_t count, Mesh& mesh) {
    while (mesh.positions.size() < count) {
        mesh.positions.push_back(take_position(bytes));
        mesh.normals.push_back(take<Float3>(bytes));
    }
}

Mesh read_obj(const Path& path) {
    tinyobj::ObjReader reader;
    REQUIRE(reader.ParseFromFile(path.string()));
    Mesh mesh;
    const auto& v = reader.GetAttrib().vertices;
    const auto& n = reader.GetAttrib().normals;
    for (std::size_t i = 0; i < v.size(); i += 3) {
        mesh.positions.push_back({v[i], v[i + 1], v[i + 2]});
        mesh.normals.push_back({float(n.at(i)), float(n.at(i + 1)), float(n.at(i + 2))});
    }
    for (const auto& shape : reader.GetShapes()) {
        const auto& c = shape.mesh.indices;
        CHECK(std::ranges::all_of(
            c, [](auto& corner) { return corner.normal_index == corner.vertex_index; }));
        for (std::size_t i = 0; i < c.size(); i += 3)
            mesh.triangles.push_back({unsigned(c[i].vertex_index), unsigned(c[i + 1].vertex_index),
                                      unsigned(c[i + 2].vertex_index)});
    }
    return mesh;
}

Mesh read_ply(const Path& path) {
    const std::string file = read_file(path);
    const auto count = [&](const std::string& element) {
        return std::stoul(file.substr(file.find(element) + element.size(), 20));
    };
    std::string_view bytes = std::string_view(file).substr(file.find("\nend_header\n") + 12);
    Mesh mesh;
    take_vertices(bytes, count("\nelement vertex"), mesh);
    for (auto left = count("\nelement face"); left > 0 && take<char>(bytes) == 3; --left)
        mesh.triangles.push_back(take<Triangle>(bytes));
    CHECK(bytes.empty());
    return mesh;
}

tinygltf::Model load_glb(const Path& path) {
    tinygltf::Model model;
    std::string error;
    const bool loaded =
        tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, &error, path.string());
    REQUIRE(error.empty());
    REQUIRE(loaded);
    return model;
}

Mesh read_glb(const Path& path) {
    const tinygltf::Model model = load_glb(path);
    Mesh mesh;
    for (const auto& part : model.meshes) {
        if (part.primitives.at(0).mode == TINYGLTF_MODE_POINTS)
            continue;
        const auto bytes_at = [&](const tinygltf::Accessor& accessor) {
            const auto& view = model.bufferViews.at(accessor.bufferView);
            return std::string_view(
                reinterpret_cast<const char*>(&model.buffers[0].data.at(view.byteOffset)),
                view.byteLength);
        };
        const auto& positions = model.accessors.at(part.primitives.at(0).attributes.at("POSITION"));
        std::string_view bytes = bytes_at(positions);
        take_vertices(bytes, positions.count, mesh);
        CHECK(positions.maxValues.at(0) == std::ranges::max(mesh.positions)[0]);
        for (bytes = bytes_at(model.accessors.at(part.primitives[0].indices)); !bytes.empty();)
            mesh.triangles.push_back(take<Triangle>(bytes));
    }
    return mesh;
}

void save_in_pieces(const Mesh& mesh, const Path& path, std::ptrdiff_t size) {
    MeshWriter writer(path);
    writer.add({});
    for (std::ptrdiff_t first = 0; first < std::ssize(mesh.positions); first += size) {
        const auto share = [&](const auto& all, std::ptrdiff_t lag) {
            const auto at = [&](auto i) {
                return all.begin() + std::clamp<std::ptrdiff_t>(i - lag, 0, std::ssize(all));
            };
            return std::vector(at(first), at(first + size));
        };
        writer.add({share(mesh.positions, 0), share(mesh.normals, 0), share(mesh.triangles, 2),
                    mesh.vertex_gap});
    }
    writer.finish();
}

double distance(const std::vector<Double3>& a, const std::vector<Double3>& b) {
    REQUIRE(a.size() == b.size());
    double most = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        for (int axis = 0; axis < 3; ++axis)
            most = std::max(most, std::abs(a[i][axis] - b[i][axis]));
    return most;
}

} // namespace

TEST_CASE("indexed formats give back a mesh that was written whole or in pieces") {
    const Folder folder;
    for (const auto& [name, read] :
         {std::pair{"a.OBJ", &read_obj}, {"a.ply", &read_ply}, {"a.glb", &read_glb}})
        for (const int vertex_count : {0, 40'000})
            for (const int piece_size : {700, 40'000}) {
                CAPTURE(name, vertex_count, piece_size);
                const Mesh mesh = scattered_mesh(vertex_count);
                save_in_pieces(mesh, folder / name, piece_size);
                const Mesh back = read(folder / name);
                CHECK(distance(back.positions, mesh.positions) < 1e-9);
                CHECK((back.normals == mesh.normals));
                CHECK((back.triangles == mesh.triangles));
            }
    CHECK(folder.file_count() == 3);
}

TEST_CASE("an output that is a link is written through, also to a file that is not there yet") {
    const Folder folder;
    create_directory(folder / "far");
    create_symlink("far/second.stl", folder / "first.stl");
    create_symlink("../end.stl", folder / "far" / "second.stl");
    for (const int vertex_count : {30, 60}) {
        const Mesh mesh = scattered_mesh(vertex_count);
        save_mesh(mesh, folder / "first.stl");
        CHECK(is_symlink(folder / "first.stl"));
        CHECK(is_symlink(folder / "far" / "second.stl"));
        CHECK(file_size(folder / "end.stl") == 84 + 50 * mesh.triangles.size());
    }

    create_symlink(GENERATE("circle.stl", "gone/../circle.stl", "gone/a.stl"),
                   folder / "circle.stl");
    check_error([&] { save_mesh({}, folder / "circle.stl"); }, ErrorCode::file_access,
                "circle.stl");
    CHECK(is_symlink(folder / "circle.stl"));
}

TEST_CASE("a file that is replaced keeps its permissions") {
    using std::filesystem::perms;
    const Folder folder;
    const Path path = folder.write("a.stl", "before");
    permissions(path, perms::owner_read | perms::owner_write);
    save_mesh({}, path);
    CHECK(status(path).permissions() == (perms::owner_read | perms::owner_write));
}

TEST_CASE("STL repeats the corners, also those of earlier pieces") {
    const Folder folder;
    const Mesh mesh = scattered_mesh(5000);
    save_in_pieces(mesh, folder / "a.stl", 700);
    const std::string file = read_file(folder / "a.stl");
    std::string_view bytes = std::string_view(file).substr(80);
    REQUIRE(take<std::uint32_t>(bytes) == mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        take<Float3>(bytes);
        for (const std::uint32_t vertex : triangle)
            REQUIRE(take_position(bytes) == mesh.positions[vertex]);
        take<std::uint16_t>(bytes);
    }
    CHECK(bytes.empty());

    save_mesh({.positions = {{0, 0, 0}, {0, 5, 0}, {5, 0, 0}}, .triangles = {{0, 1, 2}}},
              folder / "a.stl");
    const std::string facet = read_file(folder / "a.stl").substr(84);
    bytes = facet;
    CHECK(take<Float3>(bytes) == Float3{0, 0, -1});
}

TEST_CASE("OBJ keeps the digits that the resolution needs, and no more") {
    const Folder folder;
    Mesh mesh{{{1.23456789, -100, -0.00001}, {0.05, 20, 7654321.98765}, {0, 0, 0}},
              {},
              {{0, 1, 2}},
              0.01};
    save_mesh(mesh, folder / "a.obj");
    CHECK(read_file(folder / "a.obj") ==
          "# generator: Isomarch\nv 1.235 -100 0\nv 0.05 20 7654321.988\nv 0 0 0\nf 1 2 3\n");

    for (const double scale : {1e-9, 1e-3, 1.0, 1e9})
        for (const double origin : {0.0, -3.7e4, 1e9}) {
            CAPTURE(scale, origin);
            mesh = scattered_mesh(50);
            mesh.vertex_gap = scale / 1024;
            for (Double3& p : mesh.positions)
                p = {(p[0] / 3 + origin) * scale, p[1] / 7 * scale, (p[2] / 11 - origin) * scale};
            save_mesh(mesh, folder / "a.obj");
            CHECK(distance(read_obj(folder / "a.obj").positions, mesh.positions) <=
                  mesh.vertex_gap / 15);
        }

    save_mesh({.positions = {{0.1, 1.0 / 3, -1e-300}}}, folder / "a.obj");
    CHECK(read_file(folder / "a.obj").ends_with("v 0.1 0.3333333333333333 -1e-300\n"));
}

TEST_CASE("floats that merge vertices are reported, and a center keeps them apart") {
    const Folder folder;
    const Mesh far{{{1e8, 0, 0}, {1e8 + 1, 0, 0}, {1e8, 1, 0}}, {3, {0, 0, 1}}, {{0, 1, 2}}, 1};
    for (const std::string& extension : mesh_extensions()) {
        const Path path = folder / ("a" + extension);
        CHECK(save_mesh(far, path).merged_vertices == (extension == ".obj" ? 0 : 1));
        CHECK(save_mesh(far, path, {.scale = 2, .center = {1e8, 0, 1}}).merged_vertices == 0);
    }
    const std::vector<Double3> placed{{0, 0, -2}, {2, 0, -2}, {0, 2, -2}};
    CHECK(read_obj(folder / "a.obj").positions == placed);
    CHECK(read_ply(folder / "a.ply").positions == placed);
    check_error([&] { save_mesh(far, folder / "a.stl", {.scale = 1e35}); }, ErrorCode::too_large,
                "float");
}

TEST_CASE("source, level and units are recorded, and stay text") {
    const Folder folder;
    const WriteOptions options{
        .source = "é\"\nv 1 2 3\nend_header\n\\", .level = 180.5, .units = "mm"};
    for (const std::string& extension : mesh_extensions()) {
        save_mesh(scattered_mesh(3), folder / ("a" + extension), options);
        if (extension == ".3mf" || extension == ".vtp") // Neither holds text as plain bytes.
            continue;
        for (const char* word : {"180.5", "mm", "v 1 2 3"})
            CHECK(read_file(folder / ("a" + extension)).find(word) != std::string::npos);
    }
    CHECK(read_obj(folder / "a.obj").positions.size() == 3);
    CHECK(read_ply(folder / "a.ply").positions.size() == 3);
    CHECK(load_glb(folder / "a.glb").asset.extras.Get("source").Get<std::string>() ==
          options.source);
}

TEST_CASE("parts come in order, number their own vertices, and agree in their attributes") {
    const Folder folder;
    const Mesh one{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {}, {{0, 1, 2}}};
    const WriteOptions options{.parts = {{"a"}, {"skipped"}, {"c"}}};
    MeshWriter writer(folder / "a.obj", options);
    writer.add(one);
    writer.begin_part(2);
    writer.add(one);
    writer.finish();
    CHECK(read_file(folder / "a.obj")
              .ends_with("o c\nusemtl 3_c\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 4 5 6\n"));

    const auto check_refuses = [&](std::string_view words, const auto& go_on) {
        MeshWriter other(folder / "a.ply", options);
        other.add(one);
        check_error([&] { go_on(other); }, ErrorCode::invalid_argument, words);
    };
    check_refuses("number 0", [](MeshWriter& other) { other.begin_part(0); });
    check_refuses("number 3", [](MeshWriter& other) { other.begin_part(3); });
    check_refuses("vertex 3", [&](MeshWriter& other) {
        other.begin_part(1);
        other.add({one.positions, {}, {{0, 1, 3}}});
    });
    check_refuses("attributes", [&](MeshWriter& other) {
        other.add({.positions = one.positions, .attributes = {{"heat", 1, {1, 2, 3}}}});
    });
}

TEST_CASE("a turn that mirrors takes normals and winding along") {
    const Folder folder;
    const Mesh one{{{1, 0, 0}, {1, 1, 0}, {1, 0, 1}}, {3, {1, 0, 0}}, {{0, 1, 2}}};
    save_mesh(one, folder / "a.obj",
              {.scale = 2, .center = {3, 0, 0}, .turn = space_change(Space::las, Space::ras)});
    CHECK(read_file(folder / "a.obj")
              .ends_with("v 4 0 2\nvn -1 0 0\nvn -1 0 0\nvn -1 0 0\nf 1//1 3//3 2//2\n"));
    check_error([&] { MeshWriter{folder / "a.obj", {.turn = Affine::from_spacing({2, 1, 1})}}; },
                ErrorCode::invalid_argument, "rotation");
}

TEST_CASE("an output is whole or untouched") {
    const Folder folder;
    const std::string extension = GENERATE(from_range(mesh_extensions()));
    const Path path = folder.write("a" + extension, "before");
    const Mesh mesh = scattered_mesh(20'000);
    SECTION("abandoned") {
        MeshWriter(path).add(mesh);
    }
    SECTION("given a bad piece") {
        MeshWriter writer(path);
        check_error([&] { writer.add({.triangles = {{0, 0, 0}}}); }, ErrorCode::invalid_argument,
                    "vertex 0");
        check_error([&] { writer.finish(); }, ErrorCode::invalid_argument, "failed");
        check_error([&] { save_mesh({.positions = {{NAN, 0, 0}}}, path); },
                    ErrorCode::invalid_argument, "finite");
    }
    SECTION("refused before any work") {
        check_error([&] { MeshWriter{folder / "a.fbx"}; }, ErrorCode::unsupported, extension);
        check_error([&] { MeshWriter{folder / "gone" / path.filename()}; }, ErrorCode::file_access,
                    "gone");
        check_error([&] { MeshWriter{path, {.scale = 0}}; }, ErrorCode::invalid_argument, "scale");
    }
#ifdef RLIMIT_FSIZE
    SECTION("out of room") {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit small{200'000, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        check_error([&] { save_mesh(mesh, path); }, ErrorCode::file_access, path.string());
        setrlimit(RLIMIT_FSIZE, &before);
    }
#endif
    CHECK(read_file(path) == "before");
    CHECK(folder.file_count() == 1);
}

} // namespace isomarch::test
