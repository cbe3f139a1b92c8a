#pragma once

#include "engine/jobs/input/coloring.hpp"

#include <isomarch/field.hpp>

namespace isomarch::viewer {

/// A second volume, in main memory and on the GPU, that colours a scene.
class Painting {
public:
    /// Reads the volume whole. Needs no OpenGL, so any thread may call it.
    static jobs::ColorVolume load(const jobs::ColorChoice& choice,
                                  const std::filesystem::path& names, const Progress& progress);
    Painting(const Context& context, jobs::ColorVolume loaded);

    const jobs::ColorVolume& volume() const { return volume_; }
    /// One, or red, green and blue.
    const std::vector<Field>& fields() const { return fields_; }
    /// NaN where it has none.
    double value_at(const Double3& point, const ColorOptions& options) const;

private:
    jobs::ColorVolume volume_;
    std::vector<Field> fields_;
};

} // namespace isomarch::viewer
