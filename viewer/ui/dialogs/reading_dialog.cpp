#include "viewer/ui/dialogs/dialog.hpp"
#include "viewer/ui/panels.hpp"

#include <isomarch/error.hpp>

#include <fmt/ranges.h>
#include <imgui_stdlib.h>

namespace isomarch::viewer {
namespace {

/// The rows for the options that a question names or that are set. Without a question, all of them.
class Rows {
public:
    explicit Rows(std::string_view question) : question_(question) {}

    /// Starts a row with a box to tick, and returns the value to edit in the rest of it, or null.
    template <typename T>
    T* begin(const char* label, std::string_view option, std::optional<T>& choice, const T& usual) {
        if (!question_.empty() && !choice && question_.find(option) == std::string_view::npos)
            return nullptr;
        // The option that comes first in the question is the likeliest answer.
        if (ImGui::IsWindowAppearing() && !choice && is_likeliest(option))
            choice = usual;
        row(label);
        ImGui::PushID(label);
        if (bool is_set = choice.has_value(); checkbox("##is set", is_set))
            choice = is_set ? std::optional(usual) : std::nullopt;
        ImGui::PopID();
        if (!choice)
            return nullptr;
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        return &*choice;
    }

    void index(const char* label, const std::string& option, std::optional<int>& choice) {
        if (int* const value = begin(label, option, choice, 0)) {
            ImGui::InputInt(("##" + option).c_str(), value);
            *value = std::max(*value, 0);
        }
    }

private:
    bool is_likeliest(std::string_view option) const {
        const std::size_t first = question_.find(" --");
        return first != std::string_view::npos && question_.substr(first + 1).starts_with(option);
    }

    std::string_view question_;
};

void raw_rows(Rows& rows, RawOptions& raw) {
    if (Int3* const size = rows.begin("Raw size", "--raw-size", raw.size, {256, 256, 256}))
        ImGui::InputInt3("##size", size->data());
    if (SampleType* const type = rows.begin("Raw type", "--raw-type", raw.type, SampleType::uint8))
        drop_down("##type", *type, all_sample_types);
    if (!raw.size && !raw.type)
        return;
    row("Byte order");
    if (ByteOrder order = raw.byte_order.value_or(ByteOrder::little);
        segments("order", order, {"Little-endian", "Big-endian"}))
        raw.byte_order = order;
    row("Skip bytes");
    ImGui::InputScalar("##offset", ImGuiDataType_U64, &raw.offset);
}

void orientation_rows(ReadOptions& read) {
    row("Array axes");
    segments("axes", read.axes, {"z, y, x", "x, y, z"});
    row("Flip");
    for (int axis = 0; axis < 3; ++axis) {
        if (axis > 0)
            ImGui::SameLine();
        checkbox(std::array{"x", "y", "z"}[axis], read.flip[axis]);
    }
}

void mask_row(Rows& rows, Question& question) {
    if (std::string* const typed = rows.begin("Mask", "--mask", question.mask, {}))
        ImGui::InputTextWithHint("##mask", "A volume of the same size", typed);
    question.request.options.mask = question.mask ? typed_path(*question.mask) : Path();
}

/// A list in a well, of a name and a remark on each line. Returns the line that is clicked.
std::optional<int> pick_list(const char* id, const std::vector<std::array<std::string, 2>>& lines,
                             const std::function<bool(int)>& is_chosen) {
    constexpr float max_lines = 8.5F;
    const float height =
        std::min(float(lines.size()), max_lines) * ImGui::GetTextLineHeightWithSpacing();
    std::optional<int> clicked;
    ImGui::BeginChild(id, {0, height + ImGui::GetStyle().ItemSpacing.y});
    for (int line = 0; line < std::ssize(lines); ++line) {
        const auto& [title, remark] = lines[line];
        const Rectangle place{ImGui::GetCursorScreenPos(),
                              {ImGui::GetContentRegionAvail().x, ImGui::GetTextLineHeight()}};
        if (ImGui::Selectable(fmt::format("##{}", line).c_str(), is_chosen(line),
                              ImGuiSelectableFlags_AllowDoubleClick))
            clicked = line;
        draw_text(shortened(title, place.size.x - width_of(remark, Face::small) - em(1.5F)),
                  place.at(0, 0.5F) + vec2(em(0.3F), 0), {0, 0.5F}, palette::text, Face::body);
        draw_text(remark, place.at(1, 0.5F) - vec2(em(0.3F), 0), {1, 0.5F});
    }
    ImGui::EndChild();
    return clicked;
}

/// Returns whether one was double-clicked.
bool series_list(const std::vector<SeriesInfo>& all, std::optional<int>& chosen) {
    std::vector<std::array<std::string, 2>> lines;
    lines.reserve(all.size());
    for (const auto& [number, description, modality, size] : all)
        lines.push_back({fmt::format("{}   {}", number, description),
                         fmt::format("{}   {}", modality, fmt::join(size, " × "))});
    const std::optional<int> clicked =
        pick_list("series", lines, [&](int line) { return chosen == line; });
    chosen = clicked ? clicked : chosen;
    return clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
}

/// Returns whether what is typed is a list.
bool label_rows(Rows& rows, Question& question) {
    std::optional<LabelSet>& labels = question.request.options.label;
    if (std::string* const typed =
            rows.begin("Labels", "--label", question.labels, std::string("1")))
        ImGui::InputTextWithHint("##label", "1,2,10-15 or nonzero", typed);
    std::vector<std::array<std::string, 2>> lines;
    lines.reserve(question.segments.size());
    for (const Segment& segment : question.segments)
        lines.push_back({segment.name, std::to_string(segment.label)});
    const auto is_chosen = [&](int line) {
        return labels && labels->contains(question.segments[line].label);
    };
    if (const auto clicked = lines.empty() ? std::nullopt : pick_list("segments", lines, is_chosen))
        question.labels = lines[*clicked][1];
    try {
        labels = question.labels ? std::optional(LabelSet::parse(*question.labels)) : std::nullopt;
        return true;
    } catch (const Error&) {
        return false;
    }
}

Answer ask_for_series(Shell& shell, OpenRequest& request) {
    paragraph(jobs::file_name(request.path) + " holds several. More slices give a finer surface.",
              palette::muted, Face::body);
    ImGui::Spacing();
    if (series_list(request.series, request.options.read.series))
        return Answer::accept;
    ImGui::Dummy({});
    return dialog_buttons("Open", shell.gestures);
}

Answer ask_for_options(Shell& shell, Question& question) {
    paragraph(question.text.empty()
                  ? "What is not ticked comes from the file. Choices count from 0."
                  : question.text,
              palette::muted, Face::body);
    ImGui::Spacing();
    Rows rows(question.text);
    ReadOptions& read = question.request.options.read;
    if (question.request.series.empty())
        rows.index("Series", "--series", read.series);
    else
        series_list(question.request.series, read.series);
    rows.index("Frame", "--frame", read.frame);
    rows.index("Channel", "--channel", read.channel);
    if (Double3* const spacing = rows.begin("Spacing", "--spacing", read.spacing, {1, 1, 1}))
        ImGui::InputScalarN("##spacing", ImGuiDataType_Double, spacing->data(), 3, nullptr, nullptr,
                            "%g");
    if (question.text.empty())
        orientation_rows(read);
    mask_row(rows, question);
    const bool is_sound = label_rows(rows, question);
    raw_rows(rows, read.raw);
    ImGui::Spacing();
    ImGui::Dummy({});
    return dialog_buttons("Open", shell.gestures, is_sound);
}

} // namespace

void reading_dialog(Shell& shell, Question& question) {
    const char* const title =
        question.is_about_series ? "Which series?" : "How should this be read?";
    const Answer answer = dialog(title, em(32), shell.gestures, [&] {
        return question.is_about_series ? ask_for_series(shell, question.request)
                                        : ask_for_options(shell, question);
    });
    if (answer == Answer::accept)
        shell.workspace.open(OpenRequest(question.request));
    else if (answer == Answer::cancel)
        shell.workspace.question.reset();
}

} // namespace isomarch::viewer
