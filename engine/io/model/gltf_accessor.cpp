#include "engine/io/model/gltf_accessor.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/io/model/model.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace isomarch::io {
namespace {

std::uint64_t gltf_size(const nlohmann::json& object, const char* key) {
    const nlohmann::json value = object.value(key, nlohmann::json(0));
    if (!value.is_number() || value < 0 || value > 0x1p32)
        fail(ErrorCode::bad_data, "it has a {} that is no size", key);
    return value.get<std::uint64_t>();
}

SampleType component_type(const nlohmann::json& object) {
    switch (const std::uint64_t type = gltf_size(object, "componentType")) {
    case 5120: return SampleType::int8;
    case 5121: return SampleType::uint8;
    case 5122: return SampleType::int16;
    case 5123: return SampleType::uint16;
    case 5125: return SampleType::uint32;
    case 5126: return SampleType::float32;
    default: fail(ErrorCode::bad_data, "it has the componentType {}", type);
    }
}

struct Numbers {
    SampleType type;
    std::uint64_t count;
    std::size_t components = 1;
    /// Whether integers stand for fractions of their greatest value.
    bool are_normalized = false;
};

/// `place` names a buffer view and an offset in it.
std::vector<double> read_numbers(const Gltf& gltf, const nlohmann::json& place,
                                 const Numbers& numbers) {
    const nlohmann::json& view = gltf.entry("bufferViews", place.at("bufferView"));
    if (gltf.entry("buffers", view.at("buffer")).contains("uri"))
        fail(ErrorCode::unsupported, "its geometry lies outside the file; save it as one GLB");
    const std::uint64_t start = gltf_size(view, "byteOffset");
    const std::uint64_t length = gltf_size(view, "byteLength");
    const std::uint64_t offset = gltf_size(place, "byteOffset");
    const std::uint64_t element = numbers.components * size_of(numbers.type);
    const std::uint64_t stride = std::max(gltf_size(view, "byteStride"), element);
    if (start + length > gltf.binary.size() || offset + element > length ||
        numbers.count > (length - offset - element) / stride + 1)
        fail(ErrorCode::bad_data, "truncated: an accessor reaches beyond its buffer");

    std::vector<double> values;
    values.reserve(numbers.count * numbers.components);
    visit_type(numbers.type, [&]<typename T>(T stored) {
        for (std::uint64_t i = 0; i < numbers.count; ++i)
            for (std::size_t component = 0; component < numbers.components; ++component) {
                std::memcpy(static_cast<void*>(&stored),
                            &gltf.binary[start + offset + i * stride + component * sizeof stored],
                            sizeof stored);
                values.push_back(double(stored));
                if constexpr (std::is_integral_v<T>)
                    if (numbers.are_normalized)
                        values.back() =
                            std::max(values.back() / double(std::numeric_limits<T>::max()), -1.0);
            }
    });
    return values;
}

} // namespace

const nlohmann::json& Gltf::entry(const char* array, const nlohmann::json& index) const {
    if (!index.is_number_unsigned() || !json.contains(array) || index >= json[array].size())
        fail(ErrorCode::bad_data, "it refers to one of its {} that does not exist", array);
    return json[array].at(index.get<std::size_t>());
}

std::uint64_t Gltf::count(const nlohmann::json& accessor) const {
    const std::uint64_t elements = gltf_size(entry("accessors", accessor), "count");
    if (elements > binary.size())
        fail(ErrorCode::bad_data,
             "truncated: an accessor has more elements than its buffer has bytes");
    return elements;
}

std::vector<double> Gltf::read(const nlohmann::json& accessor, std::size_t components) const {
    const nlohmann::json& stated = entry("accessors", accessor);
    if (stated.at("type") != (components == 1 ? "SCALAR" : fmt::format("VEC{}", components)))
        fail(ErrorCode::bad_data, "an accessor is of the wrong type");
    Numbers numbers{component_type(stated), count(accessor), components,
                    stated.value("normalized", false)};
    std::vector<double> values = stated.contains("bufferView")
                                     ? read_numbers(*this, stated, numbers)
                                     : std::vector<double>(numbers.count * components);
    if (!stated.contains("sparse"))
        return values;

    const nlohmann::json& sparse = stated["sparse"];
    numbers.count = gltf_size(sparse, "count");
    const auto places = read_numbers(*this, sparse.at("indices"),
                                     {component_type(sparse.at("indices")), numbers.count});
    const auto changes = read_numbers(*this, sparse.at("values"), numbers);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (!is_index(places[i], count(accessor)))
            fail(ErrorCode::bad_data, "a sparse accessor changes an element that does not exist");
        std::copy_n(&changes[i * components], components,
                    &values[std::size_t(places[i]) * components]);
    }
    return values;
}

} // namespace isomarch::io
