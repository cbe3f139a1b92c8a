#pragma once

#include <isomarch/labels.hpp>
#include <isomarch/volume_file.hpp>

#include <nlohmann/json.hpp>

namespace isomarch::flags {

using Json = nlohmann::ordered_json;

inline Json to_json(const Bounds& bounds) {
    return Json::array({bounds.lower, bounds.upper});
}

inline Json to_json(LabelValue label) {
    return label < 0 ? Json(label.as<std::int64_t>()) : Json(label.as<std::uint64_t>());
}

/// A number for one label, and otherwise the list as text.
inline Json to_json(const LabelSet& labels) {
    const std::optional<LabelValue> only = labels.single();
    return only ? to_json(*only) : Json(labels.to_string());
}

inline void add_segment(Json& json, const Segment* segment) {
    if (segment == nullptr)
        return;
    json["name"] = segment->name;
    if (segment->color)
        json["color"] = *segment->color;
}

/// Bytes that are not UTF-8, as a file's name may hold, become U+FFFD.
inline std::string as_text(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

} // namespace isomarch::flags
