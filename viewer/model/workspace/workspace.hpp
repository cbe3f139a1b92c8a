#pragma once

#include "compute/base/system/utf8.hpp"
#include "engine/jobs/export/export_job.hpp"
#include "viewer/model/compare/comparison.hpp"
#include "viewer/model/compare/sweep.hpp"
#include "viewer/model/files.hpp"
#include "viewer/model/scene/parts.hpp"
#include "viewer/model/sculpt/sculpting.hpp"
#include "viewer/model/view/look.hpp"
#include "viewer/model/view/orbit.hpp"
#include "viewer/model/workspace/notices.hpp"
#include "viewer/model/workspace/tasks.hpp"

namespace isomarch::viewer {

enum class Mode { explore, compare, sculpt };

inline constexpr const char* world_ending = ".isoworld";

/// Runs some work on the calling thread, in a context other than the window's.
using SpareContext = std::function<void(const std::function<void(const Context&)>&)>;

struct OpenRequest {
    Path path{};
    jobs::InputOptions options{};
    std::optional<double> level{};
    bool cap = false;
    /// It is the present input read anew, so the camera, the surface and the look stay.
    bool keeps_view = false;
    /// What there is to pick from, once that is known.
    std::vector<SeriesInfo> series{};
    /// Its colours, parts, edges and thin walls are shown, once the input is.
    jobs::ExportJob dressing{};
};

/// An input that cannot be read until the user chooses how.
struct Question {
    OpenRequest request{};
    /// Empty if the user has asked for the question.
    std::string text{};
    bool is_about_series = false;
    /// Those that the file names, to pick from.
    std::vector<Segment> segments{};
    /// These two are as they are typed, which need not make sense yet.
    std::optional<std::string> mask =
        request.options.mask.empty() ? std::nullopt : std::optional(utf8(request.options.mask));
    std::optional<std::string> labels =
        request.options.label ? std::optional(request.options.label->to_string()) : std::nullopt;
};

/// All of the viewer's state, and all that a user can do to it, with no window and no ImGui.
/// Few calls wait for the GPU, and a failure becomes a notice that leaves the scene as it was.
class Workspace {
public:
    Workspace(Context window_context, SpareContext spare_context);

    /// How a new input is read unless the user says otherwise.
    jobs::InputOptions usual_options() const;
    void open(const Path& path) { open({path, usual_options()}); }
    void open(const OpenRequest& request);
    /// The request's path is ignored.
    void open(const Example& example, const OpenRequest& request);
    void set_resolution(int resolution);
    /// Like the opening of a file, this waits for the GPU.
    void fit_bounds();
    /// Saves the present example as a file and opens that, so that edits show.
    void edit_copy(const Path& path);

    /// A choice that is not on takes the colours off.
    void color_by(const jobs::ColorChoice& choice);
    /// Shows the parts that this job's labels or levels make, or the surface again if it has none.
    /// They follow the export's steps and the scene, unless that plays.
    void show_parts(const jobs::ExportJob& wanted);
    /// Null unless parts are on screen.
    Parts* active_parts() { return has_parts() && parts ? &*parts : nullptr; }
    /// Whether the export's steps are such that the surface is shown as it would be written.
    bool wants_preview() const;
    /// Null unless that is on screen. It follows the scene as fast as a task can make it.
    Parts* active_preview();
    /// Those of the export's crop, in world space. Empty without one.
    std::vector<glm::dvec3> crop_corners() const;

    Mode mode() const { return mode_; }
    void set_mode(Mode mode);
    /// Null in sculpt mode, where the scene is not shown.
    Scene* active_scene() { return mode_ != Mode::sculpt && scene ? &*scene : nullptr; }
    /// Null outside sculpt mode.
    Sculpting* active_sculpting() {
        return mode_ == Mode::sculpt && sculpting ? &*sculpting : nullptr;
    }
    Look& active_look();
    Orbit& active_orbit();
    void fit();
    void check_pair();
    /// Opens the cell at a place of a comparison's pane, as Orbit measures it, or else closes any.
    void open_cell_at(glm::dvec2 cursor);
    void start_sweep();

    /// Runs an action that would lose what has been sculpted. If some of that is not saved, it
    /// becomes the `risky_action` instead, until the user has decided.
    void unless_edits_are_lost(std::function<void()> action);
    void discard_edits();
    /// These two, and opening a world, are such actions.
    void sculpt_landscape();
    void sculpt_scene();
    /// `then` is such an action too, for once it has worked.
    void save_world(const Path& path, std::function<void()> then = {});

    /// `export_settings`, applied to what is on screen.
    jobs::ExportJob export_job() const;
    /// In sculpt mode this waits for the GPU.
    void start_export();

    /// Ends tasks and follows the input's file. Returns whether there is something new to show.
    /// Throws if the context is lost, since no notice could then be drawn.
    bool poll();
    /// Issues the frame's extractions, if it needs any.
    void update(double seconds, bool is_user_busy);
    /// What to draw in a pane: the only one, or 0 and 1 of a comparison.
    Shot shot(int pane, glm::ivec2 size);
    /// Whether more frames are needed even if the user does nothing.
    bool is_moving() const;
    /// Whether nothing is loading, and all meshes and figures are up to date.
    bool is_settled() const;

    const Context context;
    Notices notices;
    std::optional<Question> question;
    std::function<void()> risky_action;

    std::optional<Scene> scene;
    std::optional<Parts> parts;
    Look look;
    Orbit orbit;
    /// These exist in their own modes, while there is a scene.
    std::optional<LiveSurface> surface;
    std::optional<Comparison> comparison;
    /// Made when it is first needed, and kept with its edits through other modes.
    std::optional<Sculpting> sculpting;

    /// The GPU's time for the latest extraction of `surface`.
    std::optional<double> extraction_ms;
    std::optional<Verdict> verdict;
    std::optional<Sweep> sweep;
    /// The output, the crop, the blur and the finishing steps.
    jobs::ExportJob export_settings;
    /// Otherwise only sharp edges, thin walls and hollowing call for a preview.
    bool previews_all_steps = false;

    /// Last, so that jobs end before what they use goes.
    Tasks tasks;

private:
    void show(Document document, const OpenRequest& request);
    void reset_view(const Scene& shown);
    void reload(const OpenRequest& request);
    void enter_mode();
    bool has_parts() const { return mode_ == Mode::explore && parts; }
    /// The labels or levels of `wanted`, with the scene and the export's steps as they are now.
    jobs::ExportJob parts_job(const jobs::ExportJob& wanted) const;
    /// The job that brings the shown parts up to date, unless it has been asked for.
    std::optional<jobs::ExportJob> due_parts_job() const;
    void update_parts(bool is_user_busy);
    /// The scene's revision, and the job's recipe.
    using PreviewKey = std::pair<std::uint64_t, std::string>;
    PreviewKey preview_key() const;
    void update_preview();
    using MeshesMade =
        std::function<void(const jobs::ExportJob&, const std::vector<jobs::LabelPart>&)>;
    void start_meshing(TaskKind kind, const jobs::ExportJob& job, const MeshesMade& show);
    void update_comparison(bool is_user_busy);
    bool is_behind() const;
    /// A model's distances are exact, and have room, only near the offset that they were made for.
    bool needs_new_offset() const;
    /// The same as `export_job`, but for the scene's one surface.
    jobs::ExportJob surface_job() const;
    double view_distance() const;
    void sculpt(Sculpting next);
    void open_world(const Path& path);
    void update_sculpting(double seconds);
    using Export = std::function<Notice(const Context&, const Progress&)>;
    void run_export(const Export& work);

    SpareContext spare_context_;
    Mode mode_ = Mode::explore;
    bool wants_fit_ = false;
    bool had_box_ = false;
    double asked_offset_ = 0;
    std::string asked_parts_;
    std::optional<Parts> preview_;
    PreviewKey asked_preview_;
    PreviewKey made_preview_;
    struct Saving {
        Path path;
        std::uint64_t earlier_saves;
        std::function<void()> then;
        bool has_met_error = false;
    };
    std::optional<Saving> saving_;

    /// The GLSL file on screen, and another that has been opened but has not compiled yet.
    struct Watched {
        OpenRequest request;
        FileWatch file;
    };
    std::vector<Watched> watched_;
};

} // namespace isomarch::viewer
