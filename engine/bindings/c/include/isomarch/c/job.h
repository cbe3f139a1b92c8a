/* All that `isomarch mesh` does, in one call. Any number of threads may run jobs at once. */
#ifndef ISOMARCH_C_JOB_H
#define ISOMARCH_C_JOB_H

#include <isomarch/c/mesh_file.h>
#include <isomarch/c/volume.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isomarch_job_result isomarch_job_result;

/* Samples that stand in for a file: the input, the mask or the volume that colours. */
typedef struct isomarch_stand_in {
    size_t struct_size;
    /* What the arguments call it. */
    const char* name;
    const isomarch_volume_info* info;
    /* All samples, which are used in place. */
    const void* samples;
    /* Or else this fills boxes of them, on the caller's thread. Any failure ends the job. */
    isomarch_status (*read)(void* user, const isomarch_region* box, void* samples);
    void* user;
} isomarch_stand_in;

typedef struct isomarch_job {
    size_t struct_size;
    /* The words after `isomarch mesh`. Without `--output`, the result holds the meshes. */
    const char* const* arguments;
    const isomarch_stand_in* stand_ins;
    uint32_t argument_count;
    uint32_t stand_in_count;
    isomarch_progress progress;
} isomarch_job;

/* If the job needs a GPU it makes a context, so call it where no OpenGL context is current. */
isomarch_status isomarch_job_run(const isomarch_job* job, isomarch_job_result** result);
void isomarch_job_result_destroy(isomarch_job_result* result);

/* What `--json` prints, warnings included. It lasts as long as the result. */
isomarch_status isomarch_job_result_get_report(const isomarch_job_result* result,
                                               const char** json);
/* None if there was an output; otherwise one for each of the report's `labels`, or else one. */
isomarch_status isomarch_job_result_count_meshes(const isomarch_job_result* result,
                                                 uint32_t* count);
/* The mesh shares the result's arrays. Unless `part` is null it gets that mesh's name and colour,
 * which last as long as the result. */
isomarch_status isomarch_job_result_get_mesh(const isomarch_job_result* result, uint32_t index,
                                             isomarch_mesh** mesh, isomarch_part* part);

#ifdef __cplusplus
}
#endif

#endif
