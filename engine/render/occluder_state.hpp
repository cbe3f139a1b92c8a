#pragma once

#include "compute/gl/handle.hpp"
#include "engine/field/field_reader.hpp"

#include <isomarch/occluder.hpp>

#include <glm/vec3.hpp>

namespace isomarch {

struct Occluder::State {
    explicit State(const Context& owner);

    Context context;
    FieldReader reader;
    /// How solid each part of a cube is, with mipmaps.
    gl::Handle texture;
    /// The cube's lowest corner and edge in world space. The edge is zero before the first update.
    glm::dvec3 corner{};
    double edge = 0;
};

} // namespace isomarch
