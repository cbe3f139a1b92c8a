#include "engine/bindings/c/convert.hpp"

using namespace isomarch;
using namespace isomarch::c;

isomarch_status isomarch_shader_create(const isomarch_context* context, const char* source,
                                       const isomarch_shader_options* options,
                                       isomarch_shader** shader) {
    return create(shader, [&] {
        const Context& gpu = context_of(context);
        const auto asked = read_struct(options, "options");
        const ShaderOptions ours{or_default(text_of(asked.name), ShaderOptions{}.name),
                                 text_of(asked.entry), if_given(asked.lipschitz),
                                 from_c(asked.resources, asked.resource_count, gpu.backend())};
        return isomarch_shader{FieldShader(gpu, &required(source, "source"), ours), gpu.backend()};
    });
}

void isomarch_shader_destroy(isomarch_shader* shader) {
    delete shader;
}

isomarch_status isomarch_shader_set(isomarch_shader* shader, const char* name, const double* values,
                                    size_t count) {
    return guarded([&] {
        const std::span given = items(values, count, "values");
        required(shader, "shader")
            .object.set(&required(name, "name"), std::vector(given.begin(), given.end()));
    });
}

isomarch_status isomarch_shader_set_resource(isomarch_shader* shader,
                                             const isomarch_resource* resource) {
    return guarded([&] {
        auto& [ours, backend] = required(shader, "shader");
        ours.set_resource(from_c(resource, 1, backend).front());
    });
}

isomarch_status isomarch_field_from_volume(const isomarch_context* context,
                                           const isomarch_volume* volume, isomarch_field** field) {
    return create(field,
                  [&] { return Field(context_of(context), required(volume, "volume").object); });
}

isomarch_status isomarch_field_from_shader(const isomarch_context* context,
                                           const isomarch_shader* shader,
                                           const isomarch_bounds* bounds, int32_t resolution,
                                           isomarch_field** field) {
    return create(field, [&] {
        const FieldShader& ours = required(shader, "shader").object;
        return Field(context_of(context), ours,
                     Grid::dividing(bounds ? from_c(*bounds) : ours.bounds(), resolution));
    });
}

isomarch_status isomarch_field_from_buffer(const isomarch_context* context,
                                           const isomarch_buffer_slice* samples,
                                           const isomarch_volume_info* info,
                                           isomarch_field** field) {
    return create(field, [&] {
        const Context& gpu = context_of(context);
        return Field::from_buffer(gpu, from_c(required(samples, "samples"), gpu.backend()),
                                  from_c(info));
    });
}

isomarch_status isomarch_field_from_texture(const isomarch_context* context, uint32_t texture,
                                            const isomarch_volume_info* info,
                                            isomarch_field** field) {
    return create(field, [&] {
        return Field::from_texture(context_of(context), texture, placement_from(info));
    });
}

void isomarch_field_destroy(isomarch_field* field) {
    delete field;
}

isomarch_status isomarch_field_get_info(const isomarch_field* field, isomarch_volume_info* info) {
    return guarded(
        [&] { write_struct(info, to_c(required(field, "field").object.info()), "info"); });
}

isomarch_status isomarch_field_update(isomarch_field* field, const int32_t origin[3],
                                      const isomarch_volume* samples) {
    return guarded([&] {
        required(field, "field")
            .object.update(triple(origin, "origin"), required(samples, "samples").object);
    });
}

isomarch_status isomarch_field_resample(isomarch_field* field, const isomarch_shader* shader,
                                        const isomarch_region* region) {
    return guarded([&] {
        Field& ours = required(field, "field").object;
        ours.update(required(shader, "shader").object,
                    region ? from_c(*region) : Region{{}, ours.grid().size});
    });
}
