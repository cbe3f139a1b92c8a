/* Meshes a volume on the GPU, smooths it and saves it.
 *   cc mesh.c $(pkg-config --cflags --libs isomarch) -o mesh
 *   ./mesh head.nii.gz 300 skull.stl */
#include <isomarch/isomarch.h>

#include <stdio.h>
#include <stdlib.h>

static void check(isomarch_status status) {
    if (status != ISOMARCH_OK) {
        fprintf(stderr, "%s\n", isomarch_last_message());
        exit(EXIT_FAILURE);
    }
}

static isomarch_mesh* extract(const isomarch_volume* volume, double level) {
    const isomarch_extract_options options = {
        .struct_size = sizeof options, .level = level, .cap = 1};
    isomarch_context* gpu = NULL;
    isomarch_field* field = NULL;
    isomarch_surface* surface = NULL;
    isomarch_mesh* mesh = NULL;
    check(isomarch_context_create(NULL, &gpu));
    check(isomarch_field_from_volume(gpu, volume, &field));
    check(isomarch_surface_create(gpu, NULL, &surface));
    check(isomarch_surface_extract(surface, field, &options));
    /* An engine would draw from isomarch_surface_get_buffers instead. */
    check(isomarch_surface_read(surface, &mesh));
    isomarch_surface_destroy(surface);
    isomarch_field_destroy(field);
    isomarch_context_destroy(gpu);
    return mesh;
}

int main(int count, char** arguments) {
    if (count != 4) {
        fprintf(stderr, "usage: mesh VOLUME LEVEL OUTPUT\n");
        return EXIT_FAILURE;
    }
    isomarch_volume* volume = NULL;
    check(isomarch_volume_load(arguments[1], NULL, &volume));
    isomarch_mesh* rough = extract(volume, strtod(arguments[2], NULL));

    const isomarch_finish_options steps = {.struct_size = sizeof steps, .largest = 1, .smooth = 10};
    isomarch_mesh* smooth = NULL;
    check(isomarch_mesh_finish(rough, &steps, &smooth, NULL));
    check(isomarch_mesh_save(smooth, arguments[3], NULL, NULL));

    isomarch_mesh_arrays arrays = {.struct_size = sizeof arrays};
    check(isomarch_mesh_get_arrays(smooth, &arrays));
    printf("%zu triangles\n", arrays.triangle_count);

    isomarch_mesh_destroy(smooth);
    isomarch_mesh_destroy(rough);
    isomarch_volume_destroy(volume);
    return EXIT_SUCCESS;
}
