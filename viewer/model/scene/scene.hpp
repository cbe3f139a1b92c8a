#pragma once

#include "viewer/model/scene/document.hpp"
#include "viewer/model/scene/overview.hpp"
#include "viewer/model/scene/painting.hpp"

#include <isomarch/occluder.hpp>
#include <isomarch/surface.hpp>

#include <glm/vec3.hpp>

namespace isomarch::viewer {

/// Which of a field's surfaces is wanted.
struct SurfaceChoice {
    double level = 0;
    Side inside = Side::above;
    bool cap = false;
    Missing missing = Missing::outside;

    ExtractOptions options(ExtractMode mode = ExtractMode::per_frame) const {
        return {.level = level, .inside = inside, .cap = cap, .mode = mode, .missing = missing};
    }

    bool operator==(const SurfaceChoice&) const = default;
};

/// A document on the GPU. A change that throws leaves it as it was.
class Scene {
public:
    Scene(const Context& context, Document document);

    const Document& document() const { return document_; }
    const Field& field() const { return open_.field; }
    /// Null unless the field is GLSL.
    const FieldShader* shader() const { return open_.shader ? &*open_.shader : nullptr; }
    /// Empty unless the field is GLSL.
    std::span<const ShaderParameter> parameters() const;
    /// The uniform that playing advances, or null.
    const ShaderParameter* clock() const;

    /// Moves the level by this many round steps, of which the range has one or two hundred.
    void step_level(int steps);
    void set_uniform(const std::string& name, const std::vector<double>& value);
    /// These two are for GLSL. Uniforms that have been set keep their values if they still can.
    void set_resolution(int resolution);
    void set_glsl(const std::string& glsl);
    /// Puts the bounds around a GLSL field's surface as it is now. It waits for the GPU.
    void fit_bounds();

    /// What colours the vertices. A volume must have been loaded for a choice that names one.
    void set_colors(const jobs::ColorChoice& chosen, std::optional<jobs::ColorVolume> loaded = {});
    void set_color_map(std::optional<Colormap> colormap,
                       std::optional<std::array<double, 2>> range);
    const jobs::ColorChoice& colors() const { return colors_; }
    /// Null unless a volume colours them.
    const Painting* painting() const { return painting_.get(); }
    ColorOptions color_options() const;
    /// Takes on the colours of a scene that this one replaces.
    void keep_colors_of(const Scene& earlier);
    /// Gives a surface the colours, if there are any.
    void paint(Surface& surface) const;

    /// Carries the changes so far out on the GPU, and lets `seconds` pass if playing.
    void update(double seconds);
    /// Differs whenever the surface may.
    std::uint64_t revision() const { return revision_; }
    /// Whether the histogram and the outline are those of the present samples.
    bool is_surveyed() const { return !overview_ && !overview_is_stale_; }
    /// Whether the samples so far have been held against the field's Lipschitz bound.
    bool is_bound_checked() const;
    /// Empty unless they contradict it.
    const std::string& bound_problem() const { return bound_problem_; }
    /// Whether it is a distance field whose bounds hold no part of its shape's surface.
    bool misses_shape() const;
    /// World-space points to fit a camera to: those of the surface, or else of the grid's box.
    std::vector<glm::dvec3> outline() const;
    const Occluder& occluder();

    SurfaceChoice choice;
    bool playing = false;

private:
    void resample(jobs::InputOptions options);
    void survey();

    Context context_;
    Document document_;
    jobs::OpenField open_;
    bool samples_are_stale_ = false;
    bool has_new_samples_ = true;
    SurfaceChoice last_choice_;
    std::uint64_t revision_ = 0;

    jobs::ColorChoice colors_;
    std::shared_ptr<const Painting> painting_;

    std::string bound_problem_;
    std::optional<Overview> overview_;
    bool overview_is_stale_ = false;
    std::optional<Volume> surveyed_;

    Occluder occluder_;
    std::uint64_t occluder_revision_ = 0;
};

} // namespace isomarch::viewer
