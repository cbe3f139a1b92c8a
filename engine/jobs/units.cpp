#include "engine/jobs/units.hpp"

#include <array>
#include <cmath>
#include <string_view>

namespace isomarch::jobs {
namespace {

struct Unit {
    std::string_view name;
    double metres;
};

constexpr std::array known_units{
    Unit{"km", 1e3},  Unit{"m", 1},     Unit{"cm", 1e-2},        Unit{"mm", 1e-3},
    Unit{"um", 1e-6}, Unit{"nm", 1e-9}, Unit{"angstrom", 1e-10}, Unit{"bohr", 5.29177210903e-11}};

} // namespace

std::string scaled_units(const std::string& units, double scale) {
    if (scale == 1)
        return units;
    for (const Unit& from : known_units)
        for (const Unit& to : known_units)
            if (from.name == units && std::abs(from.metres / to.metres / scale - 1) < 1e-6)
                return std::string(to.name);
    return {};
}

} // namespace isomarch::jobs
