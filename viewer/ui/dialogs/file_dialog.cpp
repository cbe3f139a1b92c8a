#include "viewer/ui/dialogs/file_dialog.hpp"

#include "compute/base/system/platform.hpp"
#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "viewer/model/figures.hpp"
#include "viewer/ui/widgets/controls.hpp"

#include <imgui_stdlib.h>

#include <utility>

namespace isomarch::viewer {
namespace {

namespace fs = std::filesystem;

bool is_folder(const Path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

void draw_icon(vec2 corner, bool for_folder) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float x, float y) { return corner + vec2(em(x), em(y)); };
    if (!for_folder) {
        list.AddRect(at(0.2F, 0.1F), at(0.8F, 0.9F), palette::muted, 2);
        return;
    }
    list.AddRectFilled(at(0.05F, 0.15F), at(0.45F, 0.5F), palette::accent_hovered, 1);
    list.AddRectFilled(at(0.05F, 0.3F), at(0.95F, 0.85F), palette::accent_hovered, 2);
}

} // namespace

Path typed_path(const std::string& text) {
    const std::string home = utf8(platform::home_folder());
    const bool is_at_home = !home.empty() && (text == "~" || text.starts_with("~/"));
    return path_from_utf8(is_at_home ? home + text.substr(1) : text);
}

FileDialog::FileDialog(Purpose purpose) : purpose_(std::move(purpose)) {
    const Path start = fs::absolute(purpose_.start.empty() ? "." : purpose_.start);
    enter(is_folder(start) ? start : start.parent_path());
    if (saves() && !is_folder(start))
        name_ = utf8(start.filename());
}

bool FileDialog::is_wanted(const Path& path) const {
    return std::ranges::any_of(
        purpose_.endings, [&](const std::string& ending) { return io::has_ending(path, ending); });
}

void FileDialog::enter(const Path& folder) {
    folder_ = (folder / "").lexically_normal().parent_path();
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator next(folder_, error); !error && next != fs::directory_iterator();
         next.increment(error)) {
        std::error_code unknown;
        const Entry entry{utf8(next->path().filename()), is_folder(*next),
                          next->file_size(unknown)};
        if (shows_all_ || (!entry.name.starts_with('.') && (entry.is_folder || is_wanted(*next))))
            entries_.push_back({entry.name, entry.is_folder, unknown ? 0 : entry.bytes});
    }
    problem_ = error ? error.message() : "";
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair(!entry.is_folder, io::lower_case(entry.name));
    });
}

Path FileDialog::chosen() const {
    Path path = name_.empty() ? folder_ : folder_ / typed_path(name_);
    if (saves() && !is_folder(path) && !is_wanted(path))
        path += purpose_.endings.front();
    return path;
}

bool FileDialog::draw_entry(const Entry& entry) {
    const Rectangle line{ImGui::GetCursorScreenPos(), {ImGui::GetContentRegionAvail().x, em(1)}};
    ImGui::PushID(&entry);
    const bool is_clicked =
        ImGui::Selectable("##entry", entry.name == name_, ImGuiSelectableFlags_AllowDoubleClick);
    ImGui::PopID();
    draw_icon(line.corner, entry.is_folder);
    draw_text(shortened(entry.name, line.size.x - em(7)), line.corner + vec2(em(1.5F), 0), {},
              palette::text, Face::body);
    if (!entry.is_folder)
        draw_text(byte_size(entry.bytes), line.at(1, 0.5F), {1, 0.5F});
    if (is_clicked)
        name_ = entry.name;
    return is_clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

bool FileDialog::draw_list() {
    const float height = std::clamp(ImGui::GetIO().DisplaySize.y - em(14), em(4), em(20));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::well);
    ImGui::BeginChild(utf8(folder_).c_str(), {0, height}, true);
    ImGui::PopStyleColor();
    if (entries_.empty())
        paragraph(problem_.empty() ? "Nothing here has a known extension." : problem_);
    bool is_double_clicked = false;
    ImGuiListClipper visible;
    visible.Begin(int(entries_.size()));
    while (visible.Step())
        for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index)
            is_double_clicked |= draw_entry(entries_[index]);
    ImGui::EndChild();
    return is_double_clicked;
}

Answer FileDialog::draw_body(const Gestures& gestures) {
    if (ImGui::Button("↑"))
        enter(folder_.parent_path());
    ImGui::SameLine();
    text(shortened(utf8(folder_), ImGui::GetContentRegionAvail().x - em(6)));
    align_right(checkbox_width("All files"));
    if (checkbox("All files", shows_all_))
        enter(folder_);
    const bool is_double_clicked = draw_list();

    ImGui::SetNextItemWidth(-1);
    if (std::exchange(wants_focus_, false))
        ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint("##name", "A name or a path", &name_);

    const Path path = chosen();
    std::error_code ignored;
    const bool replaces = saves() && fs::is_regular_file(path, ignored);
    ImGui::AlignTextToFramePadding();
    text(replaces ? "That file exists." : "", palette::amber);
    if (purpose_.action == Action::open_file_or_folder) {
        ImGui::SameLine(0, 0);
        if (ImGui::Button("Open folder as slices")) {
            if (!is_folder(path))
                name_.clear();
            return Answer::accept;
        }
        tooltip("Reads this folder's DICOM, TIFF or PNG slices as one volume.");
    }
    const char* const saving = replaces ? "Replace" : "Save";
    Answer answer = dialog_buttons(saves() ? saving : "Open", gestures, !name_.empty());
    if (is_double_clicked && !replaces)
        answer = Answer::accept;
    if (answer != Answer::accept || !is_folder(path))
        return answer;
    enter(path);
    name_.clear();
    wants_focus_ = true;
    return Answer::none;
}

bool FileDialog::draw(const Gestures& gestures) {
    const Answer answer =
        dialog(purpose_.title, em(40), gestures, [&] { return draw_body(gestures); });
    if (answer == Answer::accept)
        purpose_.use(chosen());
    return answer == Answer::none;
}

} // namespace isomarch::viewer
