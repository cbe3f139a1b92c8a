#include "engine/core/math.hpp"
#include "engine/io/files/decoder.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/formats.hpp"

namespace isomarch::io {
namespace {

struct MghShape {
    /// The lowest byte is the version, and the next two say what the values mean.
    std::uint32_t version;
    Int3 size;
    std::int32_t frames;
    std::int32_t type;
    std::int32_t degrees_of_freedom;
};

/// In RAS millimetres. What a file without one means is a coronal volume of 1 mm.
struct MghPlace {
    Float3 spacing{1, 1, 1};
    std::array<Float3, 3> directions{{{-1, 0, 0}, {0, 0, -1}, {0, 1, 0}}};
    /// Of the sample at half the size.
    Float3 center{};
};

template <typename Words>
Words big_endian_words(std::string_view bytes) {
    Words words{};
    const auto own = std::as_writable_bytes(std::span(&words, 1));
    bytes.copy(reinterpret_cast<char*>(own.data()), own.size());
    to_native(own, SampleType::int32, ByteOrder::big);
    return words;
}

SampleType mgh_type(int type) {
    switch (type) {
    case 0: return SampleType::uint8;
    case 1: return SampleType::int32;
    case 3: return SampleType::float32;
    case 4: return SampleType::int16;
    case 10: return SampleType::uint16;
    default:
        fail(ErrorCode::unsupported, "its MGH type is {}; only 0, 1, 3, 4 and 10 are read", type);
    }
}

Affine to_world(const MghPlace& place, const Int3& size) {
    glm::dmat3 steps;
    for (int axis = 0; axis < 3; ++axis)
        steps[axis] = glm::dvec3(to_glm(place.directions[axis])) * double(place.spacing[axis]);
    glm::dmat4 matrix(steps);
    matrix[3] = {glm::dvec3(to_glm(place.center)) - steps * glm::dvec3(to_glm(size)) / 2.0, 1};
    return to_affine(matrix);
}

} // namespace

Source open_mgh(const Path& path, const ReadOptions& options) {
    constexpr std::size_t header_size = 284;
    constexpr std::uint32_t label_intent = 1;
    const std::string head = read_head(path, header_size);
    if (head.size() < header_size)
        fail(ErrorCode::bad_data, "truncated: it ends within the MGH header");
    const auto shape = big_endian_words<MghShape>(head);
    if ((shape.version & 0xff) != 1)
        fail(ErrorCode::bad_data, "it does not begin with an MGH header");
    // A flag of 16 bits lies between the two.
    const bool is_placed = std::int8_t(head[sizeof shape]) >= 0 && head[sizeof shape + 1] != 0;
    const MghPlace place =
        is_placed ? big_endian_words<MghPlace>(head.substr(sizeof shape + 2)) : MghPlace{};

    const auto [x, y, z] = shape.size;
    return open_array({.grid = {.to_world = to_world(place, shape.size)},
                       .type = mgh_type(shape.type),
                       .units = "mm",
                       .holds_labels = shape.version >> 8 == label_intent,
                       .space = Space::ras},
                      {{Role::x, x}, {Role::y, y}, {Role::z, z}, {Role::frame, shape.frames}},
                      Storage::maybe_gzipped(path, header_size, ByteOrder::big), options);
}

} // namespace isomarch::io
