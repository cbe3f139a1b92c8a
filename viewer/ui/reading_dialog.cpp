#include "engine/io/files/text.hpp"
#include "viewer/ui/dialog.hpp"
#include "viewer/ui/panels.hpp"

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

void label_row(Rows& rows, std::optional<LabelValue>& label) {
    std::optional<int> number;
    if (label)
        number = io::to_number<int>(label->to_string());
    const std::optional<int> before = number;
    if (int* const value = rows.begin("Label", "--label", number, 1))
        ImGui::InputInt("##label", value);
    if (number != before)
        label = number;
}

} // namespace

void reading_dialog(Shell& shell, Question& question) {
    const Answer answer = dialog("How should this be read?", em(32), shell.gestures, [&] {
        paragraph(question.text.empty()
                      ? "What is not ticked comes from the file. Choices count from 0."
                      : question.text,
                  palette::muted, Face::body);
        ImGui::Spacing();
        Rows rows(question.text);
        ReadOptions& read = question.request.options.read;
        rows.index("Series", "--series", read.series);
        rows.index("Frame", "--frame", read.frame);
        rows.index("Channel", "--channel", read.channel);
        if (Double3* const spacing = rows.begin("Spacing", "--spacing", read.spacing, {1, 1, 1}))
            ImGui::InputScalarN("##spacing", ImGuiDataType_Double, spacing->data(), 3, nullptr,
                                nullptr, "%g");
        label_row(rows, question.request.options.label);
        raw_rows(rows, read.raw);
        ImGui::Spacing();
        ImGui::Dummy({});
        return dialog_buttons("Open", shell.gestures);
    });
    if (answer == Answer::accept)
        shell.workspace.open(OpenRequest(question.request));
    else if (answer == Answer::cancel)
        shell.workspace.question.reset();
}

} // namespace isomarch::viewer
