#include "viewer/application.hpp"

#include "compute/base/fail.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/io/files/output_file.hpp"
#include "viewer/gui.hpp"
#include "viewer/model/scene/examples.hpp"
#include "viewer/ui/commands.hpp"

#include <chrono>

namespace isomarch::viewer {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// ImGui takes a few frames to lay out what is new, and a moment to fade it in.
constexpr int frames_to_settle = 3;
constexpr auto time_to_settle = 300ms;

class Application {
public:
    explicit Application(const Arguments& arguments);

    void interact();
    void take_screenshot(const Path& path);

private:
    void frame(bool is_user_busy);
    void save_frame(const Path& path) const;

    Window window_;
    Gui gui_;
    Workspace workspace_;
    Shell shell_;
};

Application::Application(const Arguments& arguments)
    : window_(arguments.size, arguments.screenshot.empty()), gui_(window_, arguments.scale),
      workspace_(current_context(), std::bind_front(&Window::with_spare_context, &window_)),
      shell_(workspace_) {
    OpenRequest request{arguments.input, arguments.options, arguments.level, arguments.cap};
    request.dressing = arguments.dressing;
    const jobs::InputOptions usual = workspace_.usual_options();
    if (request.options.limits.bytes == jobs::SampleLimits{}.bytes)
        request.options.limits.bytes = usual.limits.bytes;
    request.options.limits.side = usual.limits.side;
    request.options.offset = arguments.level.value_or(0);
    request.options.keeps_values = arguments.level.has_value();
    if (arguments.input.empty())
        workspace_.open(examples().front(), request);
    else
        workspace_.open(request);
    if (arguments.compare || arguments.sculpt)
        workspace_.set_mode(arguments.compare ? Mode::compare : Mode::sculpt);
}

void Application::frame(bool is_user_busy) {
    draw_shell(shell_, gui_.begin_frame(), is_user_busy);
    Gui::end_frame();
    window_.set_title(window_title(workspace_));
}

void Application::save_frame(const Path& path) const {
    // A window's own pixels are undefined where it is hidden or off the screen.
    const render::Offscreen target(workspace_.context, window_.framebuffer_size(), 0);
    target.draw({}, Gui::draw);
    save_png(target.read(), path);
}

void Application::interact() {
    auto last_input = Clock::now() - time_to_settle;
    int owed_frames = frames_to_settle;
    while (!shell_.wants_to_quit) {
        const bool is_visible = !window_.is_iconified();
        const bool is_lively = is_visible && (owed_frames > 0 || workspace_.is_moving());
        const double pause = workspace_.tasks.is_busy() ? 0.1 : 0.25;
        window_.wait(is_lively ? 0 : pause);

        if (window_.take_close_request()) {
            quit(shell_);
            window_.events.emplace_back(); // So that any question is drawn.
        }
        if (!window_.events.empty())
            last_input = Clock::now();
        const bool is_user_busy = Clock::now() - last_input < time_to_settle;
        if (workspace_.poll() || is_user_busy)
            owed_frames = frames_to_settle;
        if (!is_lively && window_.events.empty() && !workspace_.tasks.is_busy())
            continue;

        owed_frames = workspace_.is_moving() ? frames_to_settle : std::max(owed_frames - 1, 0);
        const Path screenshot = std::exchange(shell_.screenshot, {});
        shell_.frame = screenshot.empty() ? Frame::live : Frame::screenshot;
        frame(is_user_busy);
        if (!screenshot.empty() && workspace_.notices.attempt([&] { save_frame(screenshot); }))
            workspace_.notices.post(Tone::success, "Saved " + utf8(screenshot));
        Gui::draw();
        window_.present();
    }
}

void Application::take_screenshot(const Path& path) {
    shell_.frame = Frame::rehearsal;
    for (int settled = 0; settled < frames_to_settle;) {
        window_.wait(workspace_.tasks.is_busy() ? 0.02 : 0);
        window_.events.clear();
        workspace_.poll();
        if (const auto& question = workspace_.question)
            fail(ErrorCode::ambiguous, "{}", question->text);
        if (const auto& notice = workspace_.notices.current();
            notice && notice->tone == Tone::failure)
            fail(ErrorCode::bad_data, "{}", notice->text);
        frame(false);
        window_.present();
        // Once a comparison has its figures, pausing it lets its last runs end.
        if (workspace_.comparison && workspace_.comparison->is_measured())
            workspace_.comparison->paused = true;
        settled = workspace_.is_settled() ? settled + 1 : 0;
    }
    if (workspace_.comparison)
        workspace_.comparison->paused = false;
    shell_.frame = Frame::screenshot;
    frame(false);
    save_frame(path);
}

} // namespace

void run(const Arguments& arguments) {
    std::error_code error;
    if (!arguments.input.empty() && !exists(status(arguments.input, error)))
        fail(ErrorCode::file_access, "{}: {}", utf8(arguments.input), error.message());
    if (arguments.screenshot.empty()) {
        Application(arguments).interact();
        return;
    }
    const io::OutputFile proof_that_it_can_be_written(arguments.screenshot);
    Application(arguments).take_screenshot(arguments.screenshot);
}

} // namespace isomarch::viewer
