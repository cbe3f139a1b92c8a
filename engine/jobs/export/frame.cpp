#include "engine/jobs/export/frame.hpp"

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

/// Empty if none is asked for.
std::string wanted_units(const FrameChoice& choice) {
    if (choice.units.empty() && choice.consumer)
        return choice.consumer == Consumer::gltf ? "m" : "mm";
    return choice.units;
}

/// Returns a warning, or nothing. The scale so far then changes the size, and not the unit.
std::string convert_units(const FrameChoice& choice, const VolumeInfo& input,
                          WriteOptions& options) {
    options.units = wanted_units(choice);
    const std::optional<double> factor = unit_factor(likely_units(input), options.units);
    options.scale *= factor.value_or(1);
    if (unit_factor(input.units, options.units))
        return {};
    if (!choice.units.empty())
        fail(ErrorCode::invalid_argument,
             "{}, so it cannot be converted to {}; use `WriteOptions::scale`", lack_of_unit(input),
             options.units);
    return fmt::format("{}, so it is taken to be in {}; `WriteOptions::scale` corrects that",
                       lack_of_unit(input), factor ? likely_units(input) : options.units);
}

/// Empty if nothing is known to be.
std::string what_gltf_shows_wrong(const std::string& units, bool has_z_up) {
    std::vector<std::string> faults;
    if (const double factor = unit_factor("m", units).value_or(1); factor != 1)
        faults.push_back(fmt::format("at {:g} times its size", factor));
    if (has_z_up)
        faults.emplace_back("lying down");
    if (faults.empty())
        return {};
    return fmt::format("glTF is in metres with y up, so viewers will show this {}; "
                       "`FrameChoice::consumer` gltf converts it",
                       fmt::join(faults, " and "));
}

} // namespace

Up up_of(const std::filesystem::path& input, InputKind kind) {
    return kind == InputKind::volume || io::has_ending(input, ".stl") ? Up::z : Up::y;
}

std::vector<std::string> apply_frame(const FrameChoice& choice, const VolumeInfo& input,
                                     Up input_up, const std::filesystem::path& output,
                                     WriteOptions& options) {
    if (choice.space && input.space == Space::unknown)
        fail(ErrorCode::invalid_argument,
             "the input does not say which way the patient lies, so it cannot be converted to {}",
             name(*choice.space));
    options.space = choice.space.value_or(input.space);
    options.turn = space_change(input.space, options.space);

    const Up expected = choice.consumer == Consumer::gltf ? Up::y : Up::z;
    const Up up = choice.up.value_or(choice.consumer ? expected : input_up);
    if (up != input_up) {
        options.turn = to_affine(to_glm(turn_up_to(up)) * to_glm(options.turn));
        options.space = Space::unknown; // In a patient's frames, z is up.
    }

    // Slicers heed a 3MF's unit, so a new one would undo the scale.
    const bool is_3mf = io::has_ending(output, ".3mf");
    const bool converts = !wanted_units(choice).empty();
    const std::string seeming_units =
        converts ? wanted_units(choice)
                 : scaled_units(likely_units(input), is_3mf ? 1 : options.scale);
    options.units = scaled_units(input.units, is_3mf ? 1 : options.scale);
    std::vector<std::string> warnings{converts ? convert_units(choice, input, options) : ""};

    const bool knows_up = input.space != Space::unknown || choice.up || choice.consumer;
    if (io::has_ending(output, ".glb"))
        warnings.push_back(what_gltf_shows_wrong(seeming_units, knows_up && up == Up::z));
    if (const double metres = unit_factor(seeming_units, "m").value_or(1);
        is_3mf && (metres < 1e-6 || metres > 1))
        warnings.push_back(
            fmt::format("3MF has no unit such as {}, so it is read as mm", seeming_units));
    std::erase(warnings, "");
    return warnings;
}

} // namespace isomarch::jobs
