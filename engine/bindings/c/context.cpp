#include "engine/bindings/c/handles.hpp"
#include "engine/jobs/devices.hpp"

using namespace isomarch;
using namespace isomarch::c;

isomarch_status isomarch_context_create(const isomarch_context_options* options,
                                        isomarch_context** context) {
    return create(context, [&] {
        constexpr auto backends =
            std::to_array<std::optional<Backend>>({{}, Backend::opengl, Backend::vulkan});
        const auto asked = read_struct(options, "options");
        jobs::LazyContext chosen({choice(asked.backend, backends, "backend"), if_given(asked.gpu)});
        return chosen.get();
    });
}

isomarch_status isomarch_context_attach_opengl(isomarch_function (*get_proc_address)(const char*),
                                               isomarch_context** context) {
    return create(context,
                  [&] { return Context::attach(&required(get_proc_address, "get_proc_address")); });
}

void isomarch_context_destroy(isomarch_context* context) {
    delete context;
}

isomarch_status isomarch_context_get_info(const isomarch_context* context,
                                          isomarch_context_info* info) {
    return guarded([&] {
        const Context& ours = context_of(context);
        write_struct(info,
                     {.renderer = ours.renderer().c_str(),
                      .version = ours.version().c_str(),
                      .backend = ISOMARCH_BACKEND_OPENGL + int(ours.backend()),
                      .is_software = int(ours.is_software())},
                     "info");
    });
}
