// Reading volumes and models, and writing meshes.
#include "check.hpp"

#include <isomarch/mesh_file.hpp>
#include <isomarch/volume_file.hpp>

#include <algorithm>
#include <fstream>

namespace compat {
namespace {

void reading() {
    std::ofstream("samples_2x1x1_uint8.raw", std::ios::binary) << "AB";
    CHECK(load_volume("samples_2x1x1_uint8.raw").value({1, 0, 0}) == 'B');

    CHECK(VolumeReader("samples_2x1x1_uint8.raw").info().type == SampleType::uint8);
    static_assert(can_move<VolumeReader, MeshWriter>);

    std::ofstream("samples.bin", std::ios::binary) << "-ABCD";
    ReadOptions options{.series = {},
                        .frame = 0,
                        .channel = 0,
                        .spacing = Double3{2, 2, 2},
                        .raw = RawOptions{.size = Int3{2, 1, 1},
                                          .type = SampleType::uint16,
                                          .byte_order = ByteOrder::big,
                                          .offset = 1}};
    VolumeReader first("samples.bin", options);
    VolumeReader reader = std::move(first);
    CHECK(reader.info().grid.to_world.spacing() == Double3{2, 2, 2});
    CHECK(reader.read({{1, 0, 0}, {1, 1, 1}}).value({0, 0, 0}) == 0x4344);
    options.raw.byte_order = ByteOrder::little;
    CHECK(load_volume("samples.bin", options).value({1, 0, 0}) == 0x4443);

    CHECK(throws(ErrorCode::file_access, [] { load_volume("absent.npy"); }));
    for (const char* extension : {".nii", ".nii.gz", ".npy", ".mha", ".mrc", ".vtk", ".raw"})
        CHECK(std::ranges::count(volume_extensions(), extension) == 1);
}

void writing() {
    const Mesh mesh{.positions = {Double3{0, 0, 0}, Double3{1, 0, 0}, Double3{0, 1, 0}},
                    .normals = {3, Float3{0, 0, 1}},
                    .triangles = {Triangle{0, 1, 2}},
                    .vertex_gap = 1};
    for (const std::string extension : {".obj", ".ply", ".stl", ".glb"}) {
        CHECK(std::ranges::count(mesh_extensions(), extension) == 1);
        const WriteReport report = save_mesh(mesh, "triangle" + extension);
        CHECK(report.merged_vertices == 0 &&
              std::filesystem::file_size("triangle" + extension) > 0);
    }

    MeshWriter first(
        "moved.obj",
        WriteOptions{
            .scale = 2, .center = {1, 0, 0}, .source = "a test", .level = 0.5, .units = "mm"});
    MeshWriter writer = std::move(first);
    writer.add(mesh);
    writer.finish();
    const Mesh model = load_model("moved.obj");
    CHECK(std::ranges::count(model.positions, Double3{-2, 0, 0}) == 1);

    save_mesh(mesh, "large.obj", {.scale = 3});
    CHECK(std::ranges::count(load_model("large.obj").positions, Double3{3, 0, 0}) == 1);
    MeshWriter("empty.obj").finish();
}

} // namespace
} // namespace compat

int main() {
    return compat::run({compat::reading, compat::writing});
}
