/* What holds for all calls. The C++ header of the same subject says more about each.
 *
 * - A call that can fail returns a status. It then leaves its results as they were.
 * - A struct that starts with `struct_size` may grow at its end. Set that to its `sizeof`, also in
 *   one that a call fills. A member that is zero has its default, and null options are all zeros.
 *   One that is called `reserved` must be zero, and may get another name.
 * - A handle that a call gives belongs to the caller, who destroys it, in any order. Destroying
 *   null does nothing. No call keeps a pointer that it is given unless it says so.
 * - Text is UTF-8, with a zero at its end. So are paths, though outside Windows any bytes will do.
 * - An affine map is the upper three rows of a 4x4 matrix, row by row. All zeros are the identity.
 */
#ifndef ISOMARCH_C_BASE_H
#define ISOMARCH_C_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Enums are passed as 32-bit integers, since compilers differ in their size. Any may gain values.
 */
typedef int32_t isomarch_status;
enum {
    ISOMARCH_OK = 0,
    ISOMARCH_ERROR_INVALID_ARGUMENT = 1,
    ISOMARCH_ERROR_FILE_ACCESS = 2,
    ISOMARCH_ERROR_BAD_DATA = 3,
    ISOMARCH_ERROR_UNSUPPORTED = 4,
    ISOMARCH_ERROR_AMBIGUOUS = 5,
    ISOMARCH_ERROR_SHADER = 6,
    ISOMARCH_ERROR_NO_DEVICE = 7,
    ISOMARCH_ERROR_DEVICE_LOST = 8,
    ISOMARCH_ERROR_TOO_LARGE = 9,
    ISOMARCH_ERROR_CANCELLED = 10,
    ISOMARCH_ERROR_OUT_OF_MEMORY = 100,
    /* A fault of the library's, or an exception from a callback. */
    ISOMARCH_ERROR_UNEXPECTED = 101
};

/* The cause of this thread's last failure. It lasts until the next, and is never null. */
const char* isomarch_last_message(void);

/* Of the library that is loaded, such as "1.1.0". */
const char* isomarch_version(void);

/* Hears how far a long call has come, on the caller's thread, and cancels it by returning 0. */
typedef struct isomarch_progress {
    int32_t (*report)(void* user, const char* stage, double fraction);
    void* user;
} isomarch_progress;

/* A box of samples. */
typedef struct isomarch_region {
    int32_t origin[3];
    int32_t size[3];
} isomarch_region;

/* A box in world space. */
typedef struct isomarch_bounds {
    double lower[3];
    double upper[3];
} isomarch_bounds;

#ifdef __cplusplus
}
#endif

#endif
