#include "engine/bindings/c/convert.hpp"

using namespace isomarch;
using namespace isomarch::c;

struct isomarch_writer {
    MeshWriter object;
};

namespace {

WriteOptions write_options_from(const isomarch_write_options* given) {
    const auto options = read_struct(given, "options");
    WriteOptions ours{or_default(options.scale, 1), triple(options.center),
                      text_of(options.source),      if_given(options.level),
                      text_of(options.units),       space_from(options.space)};
    for (const isomarch_part& part : read_structs(options.parts, options.part_count, "parts"))
        ours.parts.push_back(from_c(part));
    return ours;
}

} // namespace

isomarch_status isomarch_mesh_load(const char* path, isomarch_mesh** mesh) {
    return create(mesh, [&] { return handle_of(load_model(&required(path, "path"))); });
}

isomarch_status isomarch_mesh_save(const isomarch_mesh* mesh, const char* path,
                                   const isomarch_write_options* options) {
    return guarded(
        [&] { save_mesh(mesh_of(mesh), &required(path, "path"), write_options_from(options)); });
}

isomarch_status isomarch_writer_create(const char* path, const isomarch_write_options* options,
                                       isomarch_writer** writer) {
    return create(writer,
                  [&] { return MeshWriter(&required(path, "path"), write_options_from(options)); });
}

isomarch_status isomarch_writer_begin_part(isomarch_writer* writer, uint32_t part) {
    return guarded([&] { required(writer, "writer").object.begin_part(part); });
}

isomarch_status isomarch_writer_add(isomarch_writer* writer, const isomarch_mesh* mesh) {
    return guarded([&] { required(writer, "writer").object.add(mesh_of(mesh)); });
}

isomarch_status isomarch_writer_finish(isomarch_writer* writer, uint64_t* merged_vertices) {
    return guarded([&] {
        const WriteReport report = required(writer, "writer").object.finish();
        if (merged_vertices)
            *merged_vertices = report.merged_vertices;
    });
}

void isomarch_writer_destroy(isomarch_writer* writer) {
    delete writer;
}
