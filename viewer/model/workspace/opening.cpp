// The Workspace's ways to a new scene.
#include "viewer/model/workspace/workspace.hpp"

#include "engine/core/math.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"
#include "engine/options/advice.hpp"
#include "engine/options/messages.hpp"
#include "viewer/model/scene/examples.hpp"
#include "viewer/model/scene/outline.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace isomarch::viewer {
namespace {

/// The world axis that a grid of a few slices faces along. None if the grid has depth.
std::optional<int> thin_axis(const Grid& grid) {
    const glm::dvec3 extent = glm::dvec3(to_glm(grid.size)) * to_glm(grid.to_world.spacing());
    std::array axes{0, 1, 2};
    std::ranges::sort(axes, {}, [&](int axis) { return extent[axis]; });
    if (4 * extent[axes[0]] > extent[axes[1]])
        return std::nullopt;
    return std::ranges::max({0, 1, 2}, {},
                            [&](int axis) { return std::abs(grid.to_world.rows[axis][axes[0]]); });
}

/// Whether other reading options might get the file open.
bool is_matter_of_choice(const Error& error) {
    return error.code() == ErrorCode::ambiguous || error.code() == ErrorCode::invalid_argument;
}

Question question_for(OpenRequest request, const Error& error) {
    if (!request.options.read.series && error.code() == ErrorCode::ambiguous)
        request.series = list_series(request.path);
    const bool is_about_series = !request.options.read.series && !request.series.empty();
    if (is_about_series) {
        const auto slices = [](const SeriesInfo& series) { return series.size[2]; };
        request.options.read.series =
            int(std::ranges::max_element(request.series, {}, slices) - request.series.begin());
    }
    return {std::move(request), flags::message_of(error), is_about_series};
}

} // namespace

jobs::InputOptions Workspace::usual_options() const {
    jobs::InputOptions options;
    // OpenGL cannot tell how much memory is free, so this is what a modest device has to spare.
    options.limits = {.bytes = std::uint64_t{context.is_software() ? 128U : 1024U} << 20,
                      .side = gpu::device_of(context).limits.texture_edge};
    return options;
}

void Workspace::open(const OpenRequest& request) {
    tasks.cancel(TaskKind::opening);
    question.reset();
    if (io::has_ending(request.path, world_ending)) {
        open_world(request.path);
        return;
    }
    std::erase_if(watched_, [&](const Watched& watched) {
        return !scene || watched.request.path != scene->document().input.path;
    });
    if (jobs::kind_of(request.path) == jobs::InputKind::glsl)
        watched_.push_back({request, FileWatch(request.path)});

    const auto load = [this, request](const Progress& progress) -> Task::Ending {
        try {
            return
                [this, request, loaded = load_document(request.path, request.options, progress)] {
                    show(loaded, request);
                };
        } catch (const Error& error) {
            if (!is_matter_of_choice(error) ||
                jobs::kind_of(request.path) != jobs::InputKind::volume)
                throw;
            return [this, asked = question_for(request, error)] { question = asked; };
        }
    };
    tasks.start(TaskKind::opening, "Opening " + jobs::file_name(request.path), load);
}

void Workspace::open(const Example& example, const OpenRequest& request) {
    tasks.cancel(TaskKind::opening);
    const jobs::Input input{.path = example.path, .glsl = std::string(example.glsl)};
    notices.attempt([&] { show({input, request.options, &example}, request); });
}

void Workspace::show(Document document, const OpenRequest& request) {
    document.series = request.series;
    Scene next(context, std::move(document));
    const bool keeps_view = request.keeps_view && scene;
    if (keeps_view && scene) {
        next.choice = scene->choice;
        next.keep_colors_of(*scene);
    }
    next.choice.level = request.level.value_or(next.choice.level);
    next.choice.cap |= request.cap;
    if (watched_.empty() || watched_.back().request.path != request.path)
        watched_.clear();
    else
        watched_.erase(watched_.begin(), watched_.end() - 1);

    asked_offset_ = next.document().options.offset;
    const Scene& shown = scene.emplace(std::move(next));
    notices.clear();
    show_parts({});
    if (keeps_view)
        return;
    if (const auto advice = flags::advice_on_reading(shown.document().input.notes); !advice.empty())
        notices.post(Tone::warning, fmt::format("Note: {}", fmt::join(advice, "\nNote: ")));
    tasks.cancel(TaskKind::sweeping);
    sweep.reset();
    export_settings = {.sharp = request.dressing.sharp, .min_wall = request.dressing.min_wall};
    if (mode_ == Mode::sculpt)
        mode_ = Mode::explore;
    reset_view(shown);
    enter_mode();
    tasks.cancel(TaskKind::coloring);
    if (request.dressing.color.is_on())
        color_by(request.dressing.color);
    show_parts(request.dressing);
}

void Workspace::reset_view(const Scene& shown) {
    const Document& document = shown.document();
    const Path& path = document.input.path;
    const Example* const example = document.example;
    look.coloring = example ? example->coloring : Coloring::plain;
    look.color = example ? example->color : Look{}.color;
    if (const Segment* const segment = document.segment(); segment != nullptr && segment->color)
        look.color = to_array(glm::vec3(to_glm(*segment->color)) / 255.0F);
    const Grid& grid = shown.field().grid();
    const std::optional<int> thin = thin_axis(grid);
    look.section = {.axis = thin.value_or(document.is_scan() ? 0 : 2)};

    orbit.set_up_axis(jobs::up_of(path, jobs::kind_of(path)) == jobs::Up::z ? 2 : 1);
    const bool faces_along_y = name(shown.field().info().space).find('A') != std::string::npos;
    orbit.set_angles(faces_along_y ? 150 : 30, thin == orbit.up_axis() ? 55 : 16);
    orbit.fit(corners_of(grid));
    fit();
}

void Workspace::reload(const OpenRequest& request) {
    if (!scene || scene->document().example || scene->document().input.path != request.path)
        open(request);
    else if (notices.attempt([&] { scene->set_glsl(io::read_text_file(request.path)); }))
        notices.post(Tone::success, "Reloaded " + jobs::file_name(request.path));
}

void Workspace::set_resolution(int resolution) {
    if (!scene)
        return;
    const Document& document = scene->document();
    if (document.is_glsl()) {
        notices.attempt([&] { scene->set_resolution(resolution); });
        return;
    }
    OpenRequest request{
        .path = document.input.path, .options = document.options, .keeps_view = true};
    request.options.resolution = resolution;
    request.options.offset = asked_offset_ = scene->choice.level;
    open(request);
}

void Workspace::fit_bounds() {
    if (scene && notices.attempt([&] { scene->fit_bounds(); }))
        fit();
}

bool Workspace::needs_new_offset() const {
    return scene && scene->document().is_model() && scene->choice.level != asked_offset_ &&
           !tasks.has(TaskKind::opening);
}

void Workspace::edit_copy(const Path& path) {
    if (scene && notices.attempt([&] { save_bytes(scene->document().input.glsl, path); }))
        open({.path = path, .options = scene->document().options, .keeps_view = true});
}

} // namespace isomarch::viewer
