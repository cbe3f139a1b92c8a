#include "viewer/model/scene/scene.hpp"

#include "compute/base/fail.hpp"
#include "engine/field/sampler.hpp"
#include "engine/options/advice.hpp"
#include "viewer/model/figures.hpp"
#include "viewer/model/scene/outline.hpp"

#include <algorithm>
#include <utility>

namespace isomarch::viewer {

Scene::Scene(const Context& context, Document document)
    : context_(context), document_(std::move(document)),
      open_(jobs::open_field(context, document_.input, document_.options)),
      overview_is_stale_(open_.shader.has_value()), surveyed_(document_.input.volume),
      occluder_(context) {
    choice = {document_.automatic_level, field().info().inside, document_.is_model(),
              document_.options.gaps()};
    if (open_.shader && document_.options.finds_bounds) // So that an export has the same box.
        document_.options.bounds = field().grid().bounds();
}

std::span<const ShaderParameter> Scene::parameters() const {
    return open_.shader ? open_.shader->parameters() : std::span<const ShaderParameter>();
}

const ShaderParameter* Scene::clock() const {
    for (const ShaderParameter& parameter : parameters())
        if ((parameter.name == "time" || parameter.name == "iTime") &&
            parameter.kind == ShaderParameter::Kind::real && parameter.value.size() == 1)
            return &parameter;
    return nullptr;
}

void Scene::step_level(int steps) {
    const Histogram& values = document_.histogram;
    if (values.highest > values.lowest) {
        const double step = round_number_below(values.highest / 100 - values.lowest / 100);
        choice.level = rounded_to(choice.level + steps * step, step / 100);
    }
}

void Scene::set_uniform(const std::string& name, const std::vector<double>& value) {
    if (!open_.shader)
        return;
    open_.shader->set(name, value);
    document_.options.uniforms[name] = value;
    samples_are_stale_ = true;
}

void Scene::set_resolution(int resolution) {
    jobs::InputOptions options = document_.options;
    options.resolution = resolution;
    resample(std::move(options));
}

void Scene::fit_bounds() {
    if (!open_.shader)
        return;
    jobs::InputOptions options = document_.options;
    options.bounds = find_bounds(*open_.shader, choice.level);
    resample(std::move(options));
    overview_.reset();
    overview_is_stale_ = true;
}

void Scene::resample(jobs::InputOptions options) {
    if (!open_.shader)
        return;
    open_.field = Field(context_, *open_.shader, jobs::sampling_grid(*open_.shader, options));
    document_.options = std::move(options);
    has_new_samples_ = true;
}

void Scene::set_glsl(const std::string& glsl) {
    Document next = document_;
    next.input.glsl = glsl;
    next.options.uniforms.clear();
    FieldShader shader = jobs::compile_input(context_, next.input, next.options);
    for (const ShaderParameter& before : parameters()) {
        const auto is_alike = [&](const ShaderParameter& now) {
            return now.name == before.name && now.kind == before.kind &&
                   now.value.size() == before.value.size();
        };
        if (document_.options.uniforms.contains(before.name) &&
            std::ranges::any_of(shader.parameters(), is_alike)) {
            shader.set(before.name, before.value);
            next.options.uniforms[before.name] = before.value;
        }
    }
    open_.field = Field(context_, shader, jobs::sampling_grid(shader, next.options));
    open_.shader = std::move(shader);
    document_ = std::move(next);
    has_new_samples_ = overview_is_stale_ = true;
}

void Scene::set_colors(const jobs::ColorChoice& chosen, std::optional<jobs::ColorVolume> loaded) {
    if (chosen.by_field && !open_.shader)
        fail(ErrorCode::invalid_argument, "only a GLSL field has colours of its own");
    if (chosen.by_field && open_.shader)
        sampler_of(*open_.shader)->painter(); // Throws why it has none.
    painting_ = loaded ? std::make_shared<Painting>(context_, std::move(*loaded)) : nullptr;
    colors_ = chosen;
    has_new_samples_ = true;
}

void Scene::set_color_map(std::optional<Colormap> colormap,
                          std::optional<std::array<double, 2>> range) {
    colors_.colormap = colormap;
    colors_.range = range;
    has_new_samples_ = true;
}

ColorOptions Scene::color_options() const {
    return painting_ ? painting_->volume().options_for(colors_, field().info()) : ColorOptions();
}

void Scene::keep_colors_of(const Scene& earlier) {
    colors_ = earlier.colors_;
    painting_ = earlier.painting_;
}

void Scene::paint(Surface& surface) const {
    if (colors_.by_field && open_.shader && open_.shader->has_color())
        surface.color_by(*open_.shader);
    if (!painting_)
        return;
    const std::vector<Field>& fields = painting_->fields();
    if (fields.size() == 1)
        surface.color_by(fields[0], color_options());
    else
        surface.color_by(fields[0], fields[1], fields[2], color_options());
}

void Scene::update(double seconds) {
    const ShaderParameter* const time = clock();
    if (!time)
        playing = false;
    else if (playing)
        set_uniform(time->name, {time->value[0] + seconds});

    if (std::exchange(samples_are_stale_, false) && open_.shader) {
        open_.field.update(*open_.shader);
        has_new_samples_ = overview_is_stale_ = true;
    }
    if (std::exchange(has_new_samples_, false) || choice != last_choice_)
        revision_ = gpu::device_of(context_).unique_number();
    last_choice_ = choice;
    survey();
    if (open_.shader) {
        const std::optional<double> seen = open_.shader->poll_excess_slope();
        bound_problem_ =
            seen ? flags::advice_on_slope(*seen, open_.shader->lipschitz().value_or(0)) : "";
    }
}

bool Scene::is_bound_checked() const {
    return !open_.shader || sampler_of(*open_.shader)->is_checked();
}

void Scene::survey() {
    if (overview_)
        if (std::optional<Volume> samples = overview_->poll()) {
            document_.histogram = histogram(*samples);
            surveyed_ = std::move(samples);
            overview_.reset();
        }
    // While the field plays, a histogram that kept still is of more use than one that jitters.
    if (overview_is_stale_ && !overview_ && open_.shader && !(playing && surveyed_)) {
        overview_.emplace(context_, *open_.shader, field().grid().bounds());
        overview_is_stale_ = false;
    }
}

bool Scene::misses_shape() const {
    const Histogram& values = document_.histogram;
    return !document_.is_scan() && is_surveyed() && (values.lowest > 0 || values.highest < 0);
}

std::vector<glm::dvec3> Scene::outline() const {
    std::vector<glm::dvec3> points;
    // A field that moves may go anywhere in its box, and an outline would follow skipped walls.
    if (surveyed_ && !clock() && choice.missing != Missing::skip)
        points = outline_of(*surveyed_, choice.level, choice.inside, choice.cap);
    return points.empty() ? corners_of(field().grid()) : points;
}

const Occluder& Scene::occluder() {
    if (std::exchange(occluder_revision_, revision_) != revision_)
        occluder_.update(field(), choice.options());
    return occluder_;
}

} // namespace isomarch::viewer
