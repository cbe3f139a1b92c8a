#include "engine/jobs/frame.hpp"

#include "engine/core/math.hpp"
#include "engine/core/units.hpp"
#include "engine/io/files/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace isomarch::jobs {
namespace {

/// A quarter turn about x.
Affine turn_up_to(Up up) {
    const double sine = up == Up::y ? 1 : -1;
    return {{{{1, 0, 0, 0}, {0, 0, sine, 0}, {0, -sine, 0, 0}}}};
}

std::string lack_of_unit(const VolumeInfo& input) {
    return input.units.empty()
               ? "the input has no unit"
               : fmt::format("the input's unit, {}, is not known", io::printable(input.units));
}

/// Medical programs take a patient's frame to be in millimetres, and often do not say so.
std::string likely_units(const VolumeInfo& input) {
    return input.units.empty() && input.space != Space::unknown ? "mm" : input.units;
}

void convert_units(const FrameChoice& choice, const VolumeInfo& input, WriteOptions& options,
                   std::vector<std::string>& warnings) {
    std::string units = choice.units;
    if (units.empty() && choice.consumer)
        units = choice.consumer == Consumer::gltf ? "m" : "mm";
    options.units = scaled_units(units.empty() ? input.units : units, options.scale);
    if (units.empty())
        return;
    if (!unit_factor(input.units, units) && !choice.units.empty())
        fail(ErrorCode::invalid_argument,
             "{}, so it cannot be converted to {}; use `WriteOptions::scale`", lack_of_unit(input),
             units);
    const std::optional<double> factor = unit_factor(likely_units(input), units);
    if (!unit_factor(input.units, units))
        warnings.push_back(
            fmt::format("{}, so it is taken to be in {}; `WriteOptions::scale` corrects that",
                        lack_of_unit(input), factor ? likely_units(input) : units));
    options.scale *= factor.value_or(1);
}

} // namespace

Up up_of(const std::filesystem::path& input, InputKind kind) {
    return kind == InputKind::volume || io::has_ending(input, ".stl") ? Up::z : Up::y;
}

void apply_frame(const FrameChoice& choice, const VolumeInfo& input, Up input_up,
                 WriteOptions& options, std::vector<std::string>& warnings) {
    if (choice.space && input.space == Space::unknown)
        fail(ErrorCode::invalid_argument,
             "the input does not say which way the patient lies, so it cannot be converted to {}",
             name(*choice.space));
    options.space = choice.space.value_or(input.space);
    options.turn = space_change(input.space, options.space);

    const Up expected = choice.consumer == Consumer::gltf ? Up::y : Up::z;
    if (const Up up = choice.up.value_or(choice.consumer ? expected : input_up); up != input_up) {
        options.turn = to_affine(to_glm(turn_up_to(up)) * to_glm(options.turn));
        options.space = Space::unknown; // In a patient's frames, z is up.
    }
    convert_units(choice, input, options, warnings);
}

std::vector<std::string> warn_of_frame(const FrameChoice& choice, const VolumeInfo& input,
                                       const std::filesystem::path& output,
                                       const WriteOptions& options) {
    if (choice.consumer)
        return {};
    const std::string units =
        choice.units.empty() ? scaled_units(likely_units(input), options.scale) : "";
    const std::optional<double> metres = unit_factor(units, "m");
    if (io::has_ending(output, ".3mf") && metres && (*metres < 1e-6 || *metres > 1))
        return {fmt::format("3MF has no unit such as {}, so it is read as mm", units)};
    if (!io::has_ending(output, ".glb"))
        return {};

    std::vector<std::string> faults;
    if (metres && *metres != 1)
        faults.push_back(fmt::format("at {:g} times its size", 1 / *metres));
    if (options.space != Space::unknown && !choice.up)
        faults.emplace_back("lying down");
    if (faults.empty())
        return {};
    return {fmt::format("glTF is in metres with y up, so viewers will show this {}; "
                        "`FrameChoice::consumer` gltf converts it",
                        fmt::join(faults, " and "))};
}

} // namespace isomarch::jobs
