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

/// A report that is refused must be so before the file is in place.
template <typename Write>
void write_and_report(const Write& write, isomarch_write_report* report) {
    if (report)
        stated_size(report, "report");
    const WriteReport ours = write();
    if (report)
        write_struct(report, {.merged_vertices = ours.merged_vertices}, "report");
}

} // namespace

isomarch_status isomarch_mesh_load(const char* path, isomarch_mesh** mesh) {
    return create(mesh, [&] { return handle_of(load_model(path_from(path))); });
}

isomarch_status isomarch_mesh_save(const isomarch_mesh* mesh, const char* path,
                                   const isomarch_write_options* options,
                                   isomarch_write_report* report) {
    const auto save = [&] {
        return save_mesh(mesh_of(mesh), path_from(path), write_options_from(options));
    };
    return guarded([&] { write_and_report(save, report); });
}

isomarch_status isomarch_writer_create(const char* path, const isomarch_write_options* options,
                                       isomarch_writer** writer) {
    return create(writer, [&] { return MeshWriter(path_from(path), write_options_from(options)); });
}

isomarch_status isomarch_writer_begin_part(isomarch_writer* writer, uint32_t part) {
    return guarded([&] { required(writer, "writer").object.begin_part(part); });
}

isomarch_status isomarch_writer_add(isomarch_writer* writer, const isomarch_mesh* mesh) {
    return guarded([&] { required(writer, "writer").object.add(mesh_of(mesh)); });
}

isomarch_status isomarch_writer_finish(isomarch_writer* writer, isomarch_write_report* report) {
    const auto finish = [&] { return required(writer, "writer").object.finish(); };
    return guarded([&] { write_and_report(finish, report); });
}

void isomarch_writer_destroy(isomarch_writer* writer) {
    delete writer;
}
