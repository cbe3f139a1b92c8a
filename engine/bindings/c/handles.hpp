#pragma once

#include "engine/bindings/c/boundary.hpp"

#include <isomarch/isomarch.h>
#include <isomarch/surface.hpp>

// What is behind the handles that several files use.

struct isomarch_volume {
    isomarch::Volume object;
};

struct isomarch_mesh {
    std::shared_ptr<const isomarch::Mesh> shared;
};

struct isomarch_context {
    isomarch::Context object;
    /// Vulkan's, while one is open.
    std::shared_ptr<void> recording{};
};

struct isomarch_shader {
    isomarch::FieldShader object;
    isomarch::Backend backend;
};

struct isomarch_field {
    isomarch::Field object;
};

struct isomarch_pending_mesh {
    isomarch::Pending<isomarch::Mesh> object;
};

namespace isomarch::c {

inline isomarch_mesh handle_of(Mesh mesh) {
    return {std::make_shared<const Mesh>(std::move(mesh))};
}

inline const Mesh& mesh_of(const isomarch_mesh* mesh) {
    return *required(mesh, "mesh").shared;
}

inline const Context& context_of(const isomarch_context* context) {
    return required(context, "context").object;
}

} // namespace isomarch::c
