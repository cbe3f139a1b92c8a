#include "tests/engine/io/files.hpp"

#include "engine/core/math.hpp"
#include "engine/io/model/polygon.hpp"

#include <isomarch/mesh_file.hpp>

#include <glm/geometric.hpp>

#include <numeric>

namespace isomarch::test {

TEST_CASE("an OBJ model loads as people save it") {
    const Folder folder;
    const Mesh model = load_model(folder.write(
        "a.obj", "\xEF\xBB\xBFv 9 9 9\r\nmtllib gone.mtl\r\no notched\r\nusemtl red\r\n"
                 "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0 1 0.5 0.5\nv 2 0 0 # corner\nvt 0 0\n"
                 "f 2/1 3/1 4/1 \\\r\n 5/1 6/1 7/1\n"
                 "o square\nv 1e8 0 1\nv 100000001 0 1\n\tv 100000001 1 1\nv 1e8 +1 1\nl 1 2\n"
                 "f -4//1 -3//1 -2//1 -1//1"));
    CHECK(model.positions.size() == 10);
    REQUIRE(model.triangles.size() == 6);
    double area = 0;
    for (const auto& [i, j, k] : model.triangles) {
        const Double3& a = model.positions[i];
        const Double3& b = model.positions[j];
        const Double3& c = model.positions[k];
        const double doubled = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
        CHECK(doubled >= 0); // None spans the notch.
        area += doubled / 2;
    }
    CHECK(area == Approx(4));
    CHECK(load_model(folder.write("mac.obj", "# a\rv 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\r"))
              .triangles.size() == 1);
}

TEST_CASE("a face is covered exactly, from any corner and in any plane") {
    using Outline = std::vector<glm::dvec2>;
    const auto [name, outline, area] = GENERATE(table<std::string, Outline, double>({
        {"dart", {{0, 0}, {9, -1}, {8, 0}, {9, 1}}, 8},
        {"straight sides", {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}}, 4},
        {"repeated corner", {{0, 0}, {2, 0}, {2, 0}, {2, 2}, {1, 1}, {1, 1}, {0, 2}}, 3},
        {"spike", {{0, 0}, {2, 0}, {2, 1}, {4, 1}, {2, 1}, {2, 2}, {0, 2}}, 4},
        {"pinch", {{0, 0}, {1, 0}, {1, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 2},
        {"bridge",
         {{0, 0},
          {1, 0},
          {1, 1},
          {3, 1},
          {3, 0},
          {4, 0},
          {4, 2},
          {3, 2},
          {3, 1},
          {1, 1},
          {1, 2},
          {0, 2}},
         4},
        {"comb",
         {{0, 0},
          {5, 0},
          {5, 3},
          {4, 3},
          {4, 1},
          {3, 1},
          {3, 3},
          {2, 3},
          {2, 1},
          {1, 1},
          {1, 3},
          {0, 3}},
         11},
        {"hole",
         {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}},
         12},
    }));
    const auto [u, v] = GENERATE(table<glm::dvec3, glm::dvec3>(
        {{{1, 0, 0}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, 1}}, {{0, 0, -1}, {0.6, 0.8, 0}}}));
    std::vector<Double3> positions;
    for (const glm::dvec2 point : outline)
        positions.push_back(to_array(point.x * u + point.y * v));
    std::vector<std::uint32_t> face(outline.size());
    std::iota(face.begin(), face.end(), 0);

    for (std::size_t turn = 0; turn < face.size(); ++turn) {
        INFO(name << " from corner " << turn);
        std::ranges::rotate(face, face.begin() + 1);
        std::vector<Triangle> triangles;
        io::triangulate(face, positions, triangles);
        CHECK(triangles.size() == face.size() - 2);
        double covered = 0; // One that was turned over would add to this, as would its overlap.
        for (const auto& [a, b, c] : triangles) {
            const glm::dvec3 doubled = glm::cross(to_glm(positions[b]) - to_glm(positions[a]),
                                                  to_glm(positions[c]) - to_glm(positions[a]));
            CHECK(glm::dot(doubled, glm::cross(u, v)) > -1e-9);
            covered += glm::length(doubled) / 2;
        }
        CHECK(covered == Approx(area));
    }
}

TEST_CASE("a bent quadrilateral is cut along its shorter diagonal") {
    const Folder folder;
    const std::string face = GENERATE("f 1 2 3 4\n", "f 2 3 4 1\n");
    const Mesh model =
        load_model(folder.write("a.obj", face + "v -3 0 0\nv 0 -1 1\nv 3 0 0\nv 0 1 1\n"));
    REQUIRE(model.triangles.size() == 2);
    for (const auto& [a, b, c] : model.triangles)
        CHECK(model.positions[a][2] + model.positions[b][2] + model.positions[c][2] == 2);
}

TEST_CASE("a broken OBJ model is refused at its line") {
    const Folder folder;
    const auto refuses = [&](const std::string& rest, std::string_view words) {
        const Path path = folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + rest);
        check_error([&] { load_model(path); }, ErrorCode::bad_data, words);
    };
    refuses("f 1 2 4", "a.obj: line 4: a face uses vertex 4");
    refuses("f 1 2 -4", "\"-4\"");
    refuses("f 0 1 2", "\"0\"");
    refuses("f 1 2 4294967299", "4294967299");
    refuses("f 1 2", "only 2 corners");
    refuses("v 0,5 1 1", "\"0,5\"");
    refuses("v 1 nan 1", "\"nan\"");
    refuses("", "no faces");
    check_error([&] { load_model(folder.write("wide.obj", "\xFF\xFEv")); }, ErrorCode::unsupported,
                "UTF-16");
}

TEST_CASE("an OBJ model past the limits is refused") {
    const Folder folder;
    std::string text = "v 0 0 0\nf";
    for (int corner = 0; corner <= 10'000; ++corner)
        text += " 1";
    const Path path = folder.write("a.obj", text);
    check_error([&] { load_model(path); }, ErrorCode::too_large, "10001 corners");
    resize_file(path, std::uint64_t{5} << 30);
    check_error([&] { load_model(path); }, ErrorCode::too_large, "4096 MiB");
}

TEST_CASE("a cut or corrupt OBJ model gives a usable mesh or an error") {
    const Folder folder;
    const std::string sound =
        "v 0 0 0\nv 1 0 0\nv 1 1 .5\nv 0 1e0 0\nv -1 0.5 0\nf 1/1 2//2 -3 4 5\n";
    int refusals = 0;
    for (std::size_t at = 0; at < sound.size(); ++at)
        for (const char* const damage : {"", "-", "9", "e", "/", " ", "\n", "\\\n", "\xff"}) {
            const std::string text =
                sound.substr(0, at) + (*damage == '\0' ? "" : damage + sound.substr(at + 1));
            CAPTURE(text);
            try {
                const Mesh model = load_model(folder.write("a.obj", text));
                CHECK(std::ranges::all_of(model.triangles, [&](const Triangle& triangle) {
                    return std::ranges::max(triangle) < model.positions.size();
                }));
            } catch (const Error&) {
                ++refusals;
            }
        }
    CHECK(refusals > 100);
}

} // namespace isomarch::test
