#include "compute/base/pieces.hpp"
#include "viewer/ui/commands.hpp"
#include "viewer/ui/dialogs/dialog.hpp"
#include "viewer/ui/panels.hpp"

namespace isomarch::viewer {
namespace {

struct Hint {
    const char* label;
    const char* keys;
};

constexpr std::array mouse_hints{Hint{"Orbit", "Drag"},
                                 Hint{"Pan", "Right drag"},
                                 Hint{"Zoom to the cursor", "Wheel"},
                                 Hint{"Fit", "Double click"},
                                 Hint{"Open a cell, in Compare", "Click"},
                                 Hint{"Type into a slider", "Ctrl+click"},
                                 Hint{"Open a file or folder", "Drop it"}};
constexpr std::array sculpt_hints{Hint{"Apply the brush", "Drag"}, Hint{"Orbit", "Right drag"},
                                  Hint{"Travel", "Shift+drag"}, Hint{"Fly", "Arrow keys"}};

void draw_hints(const char* title, std::span<const Hint> hints) {
    ImGui::Spacing();
    text(title, palette::text, Face::strong);
    if (!ImGui::BeginTable(title, ImGui::GetContentRegionAvail().x > em(33) ? 2 : 1,
                           ImGuiTableFlags_SizingStretchSame))
        return;
    const std::size_t columns = ImGui::TableGetColumnCount();
    const std::size_t rows = pieces_covering(hints.size(), columns);
    for (std::size_t cell = 0; cell < rows * columns; ++cell) {
        ImGui::TableNextColumn();
        const std::size_t index = cell % columns * rows + cell / columns; // Down, then across.
        if (index >= hints.size())
            continue;
        const Rectangle line = canvas(hints[index].keys, 0, em(1.25F));
        const Rectangle cap{line.corner,
                            {width_of(hints[index].keys, Face::small) + em(0.7F), line.size.y}};
        ImGui::GetWindowDrawList()->AddRectFilled(cap.corner, cap.end(), palette::control,
                                                  em(0.25F));
        draw_text(hints[index].keys, cap.at(0.5F, 0.5F), vec2(0.5F), palette::text);
        draw_text(hints[index].label, line.at(0, 0.5F) + vec2(em(5.6F), 0), {0, 0.5F},
                  palette::muted, Face::body);
    }
    ImGui::EndTable();
}

} // namespace

void help_dialog(Shell& shell) {
    std::vector<Hint> key_hints;
    for (const Command& command : commands())
        if (*command.chord != '\0')
            key_hints.push_back({command.label, command.chord});
    const Answer answer = dialog("Mouse and keys", em(38), shell.gestures, [&] {
        draw_hints("Mouse", mouse_hints);
        draw_hints("Mouse, while sculpting", sculpt_hints);
        draw_hints("Keys", key_hints);
        ImGui::Dummy({});
        align_right(button_width("Close"));
        const bool closes = primary_button("Close") || shell.gestures.has("F1") ||
                            shell.gestures.has("?") || shell.gestures.has("Enter");
        return closes ? Answer::accept : Answer::none;
    });
    if (answer != Answer::none)
        shell.dialog = Dialog::none;
}

} // namespace isomarch::viewer
