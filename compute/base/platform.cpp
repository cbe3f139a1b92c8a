#include "compute/base/platform.hpp"

#include <dlfcn.h>

namespace isomarch::platform {

Function egl_function(const char* name) {
    // Never closed: drivers leave threads and exit handlers that point into the library.
    static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    return library ? reinterpret_cast<Function>(dlsym(library, name)) : nullptr;
}

} // namespace isomarch::platform
