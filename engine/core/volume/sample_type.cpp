#include <isomarch/sample_type.hpp>

#include "engine/core/volume/samples.hpp"

#include <glm/packing.hpp>

namespace isomarch {

Half::operator double() const {
    return glm::unpackHalf2x16(bits).x;
}

std::string_view name(SampleType type) {
    switch (type) {
    case SampleType::boolean: return "bool";
    case SampleType::uint8: return "uint8";
    case SampleType::int8: return "int8";
    case SampleType::uint16: return "uint16";
    case SampleType::int16: return "int16";
    case SampleType::uint32: return "uint32";
    case SampleType::int32: return "int32";
    case SampleType::uint64: return "uint64";
    case SampleType::int64: return "int64";
    case SampleType::float16: return "float16";
    case SampleType::float32: return "float32";
    case SampleType::float64: return "float64";
    }
    return {};
}

std::size_t size_of(SampleType type) {
    return visit_type(type, [](auto zero) { return sizeof(zero); });
}

} // namespace isomarch
