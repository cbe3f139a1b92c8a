#include "viewer/model/scene/painting.hpp"

#include "engine/core/regions.hpp"

#include <utility>

namespace isomarch::viewer {

jobs::ColorVolume Painting::load(const jobs::ColorChoice& choice,
                                 const std::filesystem::path& names, const Progress& progress) {
    jobs::InputOptions input;
    input.names = names;
    return jobs::open_colors(choice, input, std::numeric_limits<std::uint64_t>::max(), progress);
}

Painting::Painting(const Context& context, jobs::ColorVolume loaded) : volume_(std::move(loaded)) {
    for (const VolumeSource& channel : volume_.channels)
        fields_.emplace_back(context,
                             channel.read(whole(channel.info.grid)).with_info(channel.info));
}

double Painting::value_at(const Double3& point, const ColorOptions& options) const {
    Mesh dot{{point}};
    volume_.paint(dot, options);
    return dot.attribute(value_attribute)->values.front();
}

} // namespace isomarch::viewer
