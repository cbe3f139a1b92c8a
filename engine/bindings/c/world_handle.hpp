#pragma once

#include "engine/bindings/c/handles.hpp"

#include <isomarch/world.hpp>

struct isomarch_world {
    isomarch::World object;
    isomarch::Backend backend;
    /// What the caller has been given pointers into.
    isomarch::WorldStatus status{};
    std::vector<isomarch_removed> removed{};
    std::vector<isomarch_chunk> chunks{};
};
