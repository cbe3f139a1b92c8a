#include "engine/options/export_report.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/options/advice.hpp"

namespace isomarch::flags {
namespace {

using jobs::ExportReport;

Json mesh_to_json(const ExportReport& report, const jobs::InputNotes& notes) {
    const Measurements& measured = report.measurements;
    Json json{{"output", utf8(report.output)},
              {"vertices", report.vertices},
              {"triangles", report.triangles},
              {"closed", measured.closed},
              {"area", measured.area},
              {"volume", measured.closed ? Json(measured.volume) : Json()},
              {"bounds", to_json(measured.bounds)}};
    if (report.output.empty())
        json.erase("output");
    if (!report.streamed) {
        json["components"] = measured.components;
        json["genus"] = measured.genus;
    }
    if (const std::optional<double> thin = report.thin_area)
        json.update(
            {{"thin_area", *thin}, {"thin_fraction", *thin > 0 ? *thin / measured.area : 0}});
    if (report.deviation)
        json["deviation"] = *report.deviation;
    if (report.label)
        json["label"] = to_json(*report.label);
    if (!report.part) {
        add_segment(json, segment_of(report, notes));
        return json;
    }
    if (!report.label)
        json.update({{"label", report.part->label}, {"level", report.level}});
    json.update({{"name", report.part->name}, {"color", report.part->color}});
    return json;
}

} // namespace

const Segment* segment_of(const ExportReport& report, const jobs::InputNotes& notes) {
    return report.label ? notes.segment(report.label->single()) : nullptr;
}

Json to_json(const jobs::ExportJob& job, const ExportReport& report, double seconds) {
    Json json = mesh_to_json(report, report.notes);
    json["units"] = report.units;
    json["space"] = name(report.space);
    json["level"] = report.level;
    if (report.color_range)
        json["color_range"] = *report.color_range;
    if (job.color.is_on())
        json["uncolored_vertices"] = report.uncolored;
    json["device"] = report.device;
    json["backend"] = report.backend ? name(*report.backend) : name(jobs::Device::cpu);
    json["seconds"] = seconds;
    for (const auto& [stage, time] : report.stages)
        json["stages"][stage] = time;
    if (job.kind() != jobs::InputKind::volume)
        json["sampled_bounds"] = to_json(report.grid.bounds());
    json["warnings"] = advice_on_export(job, report);
    if (job.reports_each()) {
        json["labels"] = Json::array();
        for (const ExportReport& label : report.labels)
            json["labels"].push_back(mesh_to_json(label, report.notes));
    }
    return json;
}

} // namespace isomarch::flags
