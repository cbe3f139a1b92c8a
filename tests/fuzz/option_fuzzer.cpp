#include "engine/options/options.hpp"
#include "tests/fuzz/harness.hpp"

#include <isomarch/grid.hpp>
#include <isomarch/labels.hpp>

#include <algorithm>

// An input is a letter for the option, and then its value.

namespace isomarch::fuzz {
namespace {

void try_bounds(std::string_view value) {
    const auto [lower, upper] = flags::parse_box<double>("--bounds", value);
    const Int3 size = Grid::dividing({lower, upper}, 100).size;
    require(std::ranges::min(size) >= 1 && std::ranges::max(size) == 100,
            "the longest side has the resolution");
}

void try_crop(std::string_view value) {
    const auto [first, end] = flags::parse_box<int>("--crop", value);
    require(std::ranges::equal(first, end, std::less{}), "a box is not empty");
}

void try_label(std::string_view value) {
    const LabelSet labels = LabelSet::parse(value);
    require(LabelSet::parse(labels.to_string()) == labels, "labels read as they are written");
}

} // namespace

void try_input(std::string_view input) try {
    if (input.starts_with('b'))
        try_bounds(input.substr(1));
    if (input.starts_with('c'))
        try_crop(input.substr(1));
    if (input.starts_with('l'))
        try_label(input.substr(1));
} catch (const CLI::ValidationError& error) {
    throw Error(ErrorCode::invalid_argument, error.what());
}

} // namespace isomarch::fuzz
