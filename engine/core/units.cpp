#include "engine/core/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace isomarch {
namespace {

struct Unit {
    /// A whole number of these makes most units, so their ratios are exact.
    double angstroms;
    /// Our own comes first.
    std::array<std::string_view, 6> spellings;
};

constexpr std::array known_units{
    Unit{1e13, {"km", "kilometer", "kilometre"}},
    Unit{1e10, {"m", "meter", "metre"}},
    Unit{2.54e8, {"in", "inch", "inches"}},
    Unit{1e8, {"cm", "centimeter", "centimetre"}},
    Unit{1e7, {"mm", "millimeter", "millimetre"}},
    Unit{1e4, {"um", "micrometer", "micrometre", "micron", "\xC2\xB5m", "\xCE\xBCm"}},
    Unit{10, {"nm", "nanometer", "nanometre"}},
    Unit{1, {"angstrom"}},
    Unit{0.529177210903, {"bohr"}}};

const Unit* unit_named(std::string_view word) {
    const std::string_view singular = word.size() > 3 && word.ends_with('s') // Not "ms".
                                          ? word.substr(0, word.size() - 1)
                                          : word;
    for (const Unit& unit : known_units)
        for (const std::string_view spelling : unit.spellings)
            if (!word.empty() && (spelling == word || spelling == singular))
                return &unit;
    return nullptr;
}

} // namespace

std::optional<double> unit_factor(std::string_view from, std::string_view to) {
    const Unit* const given = unit_named(from);
    const Unit* const wanted = unit_named(to);
    return given && wanted ? std::optional(given->angstroms / wanted->angstroms) : std::nullopt;
}

std::string scaled_units(const std::string& units, double scale) {
    if (scale == 1)
        return units;
    for (const Unit& unit : known_units)
        if (std::abs(unit_factor(units, unit.spellings[0]).value_or(0) / scale - 1) < 1e-6)
            return std::string(unit.spellings[0]);
    return {};
}

} // namespace isomarch
