#include "viewer/model/workspace/workspace.hpp"

#include "engine/core/math.hpp"
#include "viewer/model/scene/outline.hpp"

#include <utility>

namespace isomarch::viewer {

Workspace::Workspace(Context window_context, SpareContext spare_context)
    : context(std::move(window_context)), spare_context_(std::move(spare_context)) {}

void Workspace::set_mode(Mode mode) {
    if (std::exchange(mode_, mode) != mode)
        notices.attempt([&] { enter_mode(); });
}

void Workspace::enter_mode() {
    surface.reset();
    comparison.reset();
    extraction_ms.reset();
    if (scene && mode_ == Mode::explore)
        surface.emplace(context, Method::scan);
    if (scene && mode_ == Mode::compare)
        comparison.emplace(context);
    if (!sculpting && mode_ == Mode::sculpt)
        sculpting.emplace(context, Ground{}, view_distance());
}

Look& Workspace::active_look() {
    return active_sculpting() ? active_sculpting()->look : look;
}

Orbit& Workspace::active_orbit() {
    return active_sculpting() ? active_sculpting()->orbit : orbit;
}

void Workspace::fit() {
    if (Sculpting* const terrain = active_sculpting())
        terrain->fit();
    else
        wants_fit_ = true;
}

void Workspace::check_pair() {
    if (!comparison || !scene)
        return;
    scene->playing = false;
    verdict.reset();
    comparison->request_check();
}

void Workspace::open_cell_at(glm::dvec2 cursor) {
    const Shot seen = comparison ? shot(0, {}) : Shot();
    if (!comparison || !scene)
        return;
    scene->playing = false;
    const glm::dvec3 eye = to_glm(seen.camera.position);
    const glm::dvec3 way = orbit.ray_direction(cursor) * 4.0 * seen.camera.far_distance;
    comparison->request_cell(Sight{to_array(eye), to_array(eye + way), seen.style.clip});
}

void Workspace::start_sweep() {
    if (!scene)
        return;
    scene->playing = false;
    tasks.start(
        TaskKind::sweeping, "Sweeping",
        [this, spare = spare_context_, document = scene->document(),
         choice = scene->choice](const Progress& progress) -> Task::Ending {
            Sweep result;
            spare([&](const Context& own) { result = run_sweep(own, document, choice, progress); });
            return [this, result] { sweep = result; };
        });
}

bool Workspace::poll() {
    gpu::device_of(context).require_not_lost();
    bool has_news = notices.expire();
    for (; tasks.has_one_over(); has_news = true)
        notices.attempt([&] { tasks.end_one(); });
    for (Watched& watched : watched_)
        if (watched.file.has_changed()) {
            reload(OpenRequest(watched.request));
            return true;
        }
    return has_news;
}

void Workspace::update(double seconds, bool is_user_busy) {
    notices.attempt([&] { update_sculpting(seconds); });
    if (!scene || mode_ == Mode::sculpt)
        return;
    notices.attempt([&] {
        scene->update(seconds);
        if (needs_new_offset() && !is_user_busy)
            set_resolution(scene->document().options.resolution);
        wants_fit_ |= std::exchange(had_box_, look.box) != look.box && orbit.is_fitted();
        if (wants_fit_ && (scene->is_surveyed() || scene->clock())) {
            orbit.fit(look.box ? corners_of(scene->field().grid()) : scene->outline());
            wants_fit_ = false;
        }
        update_parts(is_user_busy);
        update_preview();
        if (surface) {
            if (const std::optional<double> time = surface->poll())
                extraction_ms = time;
            if (surface->is_behind(*scene))
                surface->extract(*scene);
        }
        update_comparison(is_user_busy);
    });
}

void Workspace::update_comparison(bool is_user_busy) {
    if (!comparison || !scene)
        return;
    // A task's GPU work would be in the times, and a software renderer's rounds hold up input.
    const bool must_yield = tasks.is_busy() || (is_user_busy && context.is_software());
    comparison->update(*scene, !must_yield);
    if (std::function<Verdict()> check = comparison->take_check())
        tasks.start(TaskKind::checking, "Comparing triangles",
                    [this, check = std::move(check)](const Progress&) -> Task::Ending {
                        return [this, result = check()] { verdict = result; };
                    });
    if (tasks.is_running(TaskKind::opening_cell)) // One at a time, so that the latest ends last.
        return;
    if (auto search = comparison->take_cell_search())
        tasks.start(TaskKind::opening_cell, "Opening the cell",
                    [this, search = std::move(search)](const Progress&) -> Task::Ending {
                        return [this, found = search()] {
                            if (comparison)
                                comparison->end_cell_search(found);
                        };
                    });
}

Shot Workspace::shot(int pane, glm::ivec2 size) {
    if (Sculpting* const terrain = active_sculpting())
        return terrain->shot(size);
    if (!scene)
        return {.size = size};
    const Bounds bounds = scene->field().grid().bounds();
    Shot shot{.camera = orbit.camera(bounds),
              .style = look.style(bounds, orbit.up_axis()),
              .has_box = look.box,
              .size = size};
    if (const Parts* const shown = active_parts()) {
        shown->show_in(shot);
        return shot;
    }
    if (look.shadows && scene)
        shot.style.occluder = &scene->occluder();
    if (Parts* const preview = active_preview()) {
        preview->list.front().look.color = to_color_bytes(look.color);
        preview->show_in(shot);
        if (preview->list.size() > 1)
            shot.style.coloring = Coloring::plain;
        return shot;
    }
    const auto show = [&](const LiveSurface& live) {
        shot.subject = live.subject();
        // A mesh is drawn before its count arrives.
        if (shot.style.coloring == Coloring::buffer_order && live.status().triangles > 0)
            shot.style.order_period = std::uint32_t(live.status().triangles);
    };
    if (comparison && comparison->colors_by_order)
        shot.style.coloring = Coloring::buffer_order;
    if (surface)
        show(*surface);
    else if (comparison && !comparison->shown(pane).is_too_large())
        show(comparison->shown(pane).live);
    return shot;
}

bool Workspace::is_behind() const {
    if (saving_)
        return true;
    if (mode_ == Mode::sculpt)
        return sculpting && sculpting->is_behind();
    if (!scene)
        return false;
    return wants_fit_ || needs_new_offset() || !scene->is_surveyed() ||
           !scene->is_bound_checked() || due_parts_job() ||
           (wants_preview() && asked_preview_ != preview_key()) ||
           (surface && (surface->is_behind(*scene) || surface->is_waiting())) ||
           (comparison && (comparison->is_behind(*scene) || comparison->is_reading_back()));
}

bool Workspace::is_moving() const {
    return is_behind() || (scene && scene->playing && mode_ != Mode::sculpt) ||
           (comparison && !comparison->paused && !tasks.is_busy());
}

bool Workspace::is_settled() const {
    return !tasks.is_busy() && !is_behind() && (!comparison || comparison->is_measured());
}

} // namespace isomarch::viewer
