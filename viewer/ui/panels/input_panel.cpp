#include "viewer/ui/panels.hpp"

#include "compute/base/system/utf8.hpp"

#include <fmt/ranges.h>

namespace isomarch::viewer {

void input_panel(const Scene& scene) {
    const Document& document = scene.document();
    const VolumeInfo& info = scene.field().info();
    text(shortened(document.title(), ImGui::GetContentRegionAvail().x, Face::title), palette::text,
         Face::title);
    tooltip(utf8(document.input.path));

    const std::string samples = fmt::format("{} samples", fmt::join(info.grid.size, " × "));
    if (!document.is_scan()) {
        paragraph((document.is_glsl() ? "GLSL field, " : "Model, ") + samples);
        return;
    }
    if (const auto chosen = document.options.read.series;
        chosen && *chosen < std::ssize(document.series)) {
        const SeriesInfo& series = document.series[*chosen];
        paragraph(fmt::format("Series {}: {}", series.number, series.description));
    }
    const Double3 spacing = info.grid.to_world.spacing();
    paragraph(fmt::format("{} of {}\nSpacing {:.3g} {}", samples, name(info.type),
                          fmt::join(spacing, " × "), info.units));
    if (const Segment* const segment = document.segment())
        paragraph(fmt::format("Segment {}: {}", segment->label, segment->name));
    else if (const auto& label = document.options.label)
        paragraph(label == LabelSet::nonzero() ? "The mask of all labels but 0"
                                               : "The mask of label " + label->to_string());
    if (const Path& mask = document.options.mask; !mask.empty())
        paragraph("Within " + jobs::file_name(mask));
    if (document.input.is_reduced())
        paragraph(fmt::format("Shown at reduced resolution. An export uses all {} samples.",
                              fmt::join(document.input.full_size, " × ")),
                  palette::amber);
}

} // namespace isomarch::viewer
