/* A program in C99. abi.txt records the rest of the interface. */
#include <isomarch/isomarch.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition)
#define CALL(call) CHECK((call) == ISOMARCH_OK)

static void check(int holds, const char* condition) {
    if (!holds) {
        printf("does not hold: %s (%s)\n", condition, isomarch_last_message());
        (void)fflush(stdout);
        abort();
    }
}

/* With a cap, eight samples that are inside give a cube with bevelled edges. */
static const uint8_t ones[8] = {1, 1, 1, 1, 1, 1, 1, 1};
static const isomarch_volume_info info = {
    .struct_size = sizeof info, .size = {2, 2, 2}, .type = ISOMARCH_SAMPLE_UINT8};

static void check_cube(const isomarch_mesh* mesh) {
    isomarch_mesh_arrays arrays = {.struct_size = sizeof arrays};
    isomarch_measurements measured = {.struct_size = sizeof measured};
    isomarch_check_report report = {.struct_size = sizeof report};
    CALL(isomarch_mesh_get_arrays(mesh, &arrays));
    CHECK(arrays.vertex_count == 24 && arrays.triangle_count == 44 && arrays.colors == NULL);
    CALL(isomarch_mesh_measure(mesh, &measured));
    CHECK(measured.closed && measured.volume > 5.5 && measured.volume < 6);
    CALL(isomarch_mesh_check(mesh, &report));
    CHECK(report.is_sound);
}

static void volumes(void) {
    const isomarch_extract_options options = {
        .struct_size = sizeof options, .level = 0.5, .cap = 1};
    isomarch_volume* volume = NULL;
    isomarch_mesh* mesh = NULL;
    CHECK(isomarch_volume_load("absent.npy", NULL, &volume) == ISOMARCH_ERROR_FILE_ACCESS);
    CHECK(volume == NULL && strlen(isomarch_last_message()) > 0);
    CALL(isomarch_volume_view(&info, ones, &volume));
    CALL(isomarch_extract_on_cpu(volume, &options, &mesh));
    isomarch_volume_destroy(volume);
    check_cube(mesh);
    isomarch_mesh_destroy(mesh);
    isomarch_mesh_destroy(NULL);
}

static void jobs(void) {
    const char* const arguments[] = {"ones", "--level", "0.5", "--cap", "--device", "cpu"};
    const isomarch_stand_in input = {
        .struct_size = sizeof input, .name = "ones", .info = &info, .samples = ones};
    const isomarch_job job = {.struct_size = sizeof job,
                              .arguments = arguments,
                              .stand_ins = &input,
                              .argument_count = 6,
                              .stand_in_count = 1};
    isomarch_job_result* result = NULL;
    isomarch_mesh* mesh = NULL;
    const char* json = "";
    uint32_t count = 0;
    CALL(isomarch_job_run(&job, &result));
    CALL(isomarch_job_result_get_report(result, &json));
    CALL(isomarch_job_result_count_meshes(result, &count));
    CHECK(count == 1 && strstr(json, "\"triangles\"") != NULL);
    CALL(isomarch_job_result_get_mesh(result, 0, &mesh, NULL));
    isomarch_job_result_destroy(result);
    check_cube(mesh);
    isomarch_mesh_destroy(mesh);
}

int main(void) {
    CHECK(strlen(isomarch_version()) >= strlen("1.1.0"));
    volumes();
    jobs();
    return 0;
}
