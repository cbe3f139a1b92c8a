#pragma once

#include <nlohmann/json.hpp>

#include <string_view>
#include <vector>

namespace isomarch::io {

/// The two chunks of a GLB file.
struct Gltf {
    nlohmann::json json;
    std::string_view binary;

    /// An entry of one of the top-level arrays. Throws if there is none at `index`.
    const nlohmann::json& entry(const char* array, const nlohmann::json& index) const;
    /// How many elements an accessor has.
    std::uint64_t count(const nlohmann::json& accessor) const;
    /// The numbers that an accessor stands for, `components` to an element.
    std::vector<double> read(const nlohmann::json& accessor, std::size_t components) const;
};

} // namespace isomarch::io
