// The Workspace's ways to start, open and save what is sculpted.
#include "compute/base/system/utf8.hpp"
#include "viewer/model/scene/make_parts.hpp"
#include "viewer/model/workspace/workspace.hpp"

#include "engine/core/math.hpp"

#include <isomarch/world_file.hpp>

#include <algorithm>
#include <utility>

namespace isomarch::viewer {
namespace {

bool is_same_file(const Path& one, const Path& other) {
    std::error_code missing;
    return equivalent(one, other, missing);
}

} // namespace

double Workspace::view_distance() const {
    return context.is_software() ? 3000 : 8000;
}

void Workspace::unless_edits_are_lost(std::function<void()> action) {
    if (sculpting && sculpting->status().has_unsaved_edits)
        risky_action = std::move(action);
    else
        notices.attempt(action);
}

void Workspace::discard_edits() {
    if (const auto action = std::exchange(risky_action, {}))
        notices.attempt(action);
}

void Workspace::sculpt(Sculpting next) {
    saving_.reset();
    sculpting = std::move(next);
    set_mode(Mode::sculpt);
}

void Workspace::sculpt_landscape() {
    unless_edits_are_lost([this] { sculpt(Sculpting(context, {}, view_distance())); });
}

void Workspace::sculpt_scene() {
    if (!scene)
        return;
    jobs::ExportJob job = surface_job();
    job.cap = true;
    job.min_wall = 0;
    const int resolution = std::clamp(std::ranges::max(scene->field().grid().size), 64,
                                      context.is_software() ? 160 : 320);
    const auto cast = [=, this, spare = spare_context_, up = orbit.up_axis(),
                       units =
                           scene->field().info().units](const Progress& progress) -> Task::Ending {
        Mesh mesh;
        spare([&](const Context& own) {
            mesh = std::move(make_parts(job, own, progress).front().mesh);
        });
        return [this, casting = cast_in_block(mesh, resolution, up, units, progress)] {
            unless_edits_are_lost([this, casting] {
                Sculpting next(context, {casting.block}, view_distance());
                next.world().write_samples(casting.origin, casting.distances);
                next.orbit = orbit;
                sculpt(std::move(next));
            });
        };
    };
    tasks.cancel(TaskKind::opening);
    tasks.start(TaskKind::opening, "Preparing " + scene->document().title(), cast);
}

void Workspace::open_world(const Path& path) {
    unless_edits_are_lost([this, path] {
        if (std::error_code error; !is_regular_file(path, error))
            throw Error(ErrorCode::file_access, utf8(path) + ": there is no such file");
        if (sculpting && is_same_file(sculpting->file, path)) {
            saving_.reset();
            sculpting.reset(); // It keeps the file to itself.
        }
        const std::shared_ptr<WorldStorage> storage = open_world_file(path);
        const std::optional<WorldIdentity> identity = storage->identity();
        Sculpting next(context, identity ? Ground::of_label(identity->label, utf8(path)) : Ground{},
                       view_distance(), storage);
        next.file = path;
        sculpt(std::move(next));
    });
}

void Workspace::save_world(const Path& path, std::function<void()> then) {
    if (!sculpting || saving_)
        return;
    notices.attempt([&] {
        sculpting->world().request_save(
            is_same_file(sculpting->file, path) ? nullptr : open_world_file(path));
        saving_ = {path, sculpting->status().saves, std::move(then)};
    });
}

void Workspace::update_sculpting(double seconds) {
    if (!sculpting || (mode_ != Mode::sculpt && !saving_))
        return;
    sculpting->update(seconds);
    const WorldStatus& status = sculpting->status();
    if (!status.storage_error.empty())
        notices.post(Tone::failure, status.storage_error);
    if (!saving_)
        return;
    // An error may be that of an earlier write, after which the save can still work.
    saving_->has_met_error |= !status.storage_error.empty();
    if (status.saves == saving_->earlier_saves &&
        (!saving_->has_met_error || status.state == TerrainState::pending))
        return;
    const Saving ended = std::move(*saving_);
    saving_.reset();
    if (status.saves == ended.earlier_saves)
        return;
    sculpting->file = ended.path;
    notices.post(Tone::success, "Saved " + utf8(ended.path));
    if (ended.then)
        unless_edits_are_lost(ended.then);
}

} // namespace isomarch::viewer
