#include "viewer/model/scene/examples.hpp"

#include "data/caves.glsl.hpp"
#include "data/gyroid.glsl.hpp"
#include "data/metaballs.glsl.hpp"
#include "data/part.glsl.hpp"

#include <array>

namespace isomarch::viewer {

std::span<const Example> examples() {
    using enum Coloring;
    static constexpr std::array all{
        Example{"Caves", "data/caves.glsl", fields::caves_glsl, strata, {0.85F, 0.66F, 0.48F}},
        Example{"Gyroid", "data/gyroid.glsl", fields::gyroid_glsl, plain, {0.96F, 0.74F, 0.36F}},
        Example{
            "Metaballs", "data/metaballs.glsl", fields::metaballs_glsl, plain, {0.3F, 0.7F, 0.9F}},
        Example{
            "Bearing housing", "data/part.glsl", fields::part_glsl, plain, {0.7F, 0.74F, 0.8F}}};
    return all;
}

} // namespace isomarch::viewer
