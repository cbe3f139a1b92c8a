#include "viewer/ui/commands.hpp"
#include "viewer/ui/panels.hpp"

#include <utility>

namespace isomarch::viewer {

void unsaved_dialog(Shell& shell) {
    Workspace& workspace = shell.workspace;
    bool discards = false;
    const Answer answer = dialog("Save what you have sculpted?", em(26), shell.gestures, [&] {
        paragraph("If you go on without saving, those edits are lost.", palette::text, Face::body);
        ImGui::Dummy({0, em(0.3F)});
        discards = ImGui::Button("Discard");
        const Answer given = dialog_buttons("Save", shell.gestures);
        return discards ? Answer::cancel : given;
    });
    if (discards)
        workspace.discard_edits();
    else if (answer == Answer::accept)
        save_world(shell, std::exchange(workspace.risky_action, {}));
    else if (answer == Answer::cancel)
        workspace.risky_action = {};
}

} // namespace isomarch::viewer
