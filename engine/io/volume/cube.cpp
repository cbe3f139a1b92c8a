#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/array.hpp"
#include "engine/io/volume/formats.hpp"

#include <cmath>

namespace isomarch::io {
namespace {

/// Most lines of the header are a count and a vector.
struct CubeLine {
    std::int64_t count;
    Double3 vector;
    std::string rest;
};

CubeLine parse_cube_line(std::string_view name, std::string_view text) {
    CubeLine line{
        parse_number<int>(fmt::format("the count before {}", name), take_word(text)), {}, {}};
    for (double& coordinate : line.vector)
        coordinate = parse_number<double>(fmt::format("a coordinate of {}", name), take_word(text));
    line.rest = trim(text);
    return line;
}

/// Their count comes first, and the list may run over several lines.
std::vector<int> read_orbitals(InputFile& file, std::uint64_t& offset) {
    std::vector<int> numbers;
    while (numbers.empty() || std::ssize(numbers) <= axis_length(numbers[0])) {
        file.require(offset, 1);
        const std::string line = file.line(offset);
        for (const std::string_view word : split(line))
            numbers.push_back(parse_number<int>("an entry in its list of orbitals", word));
    }
    return {numbers.begin() + 1, numbers.end()};
}

} // namespace

Source open_cube(const Path& path, const ReadOptions& options) {
    InputFile file(path);
    std::uint64_t offset = 0;
    for (int comment = 0; comment < 2; ++comment)
        file.line(offset);
    const CubeLine origin = parse_cube_line("the origin", file.line(offset));

    VolumeInfo info{.type = SampleType::float32};
    std::vector<Axis> axes;
    for (int axis = 0; axis < 3; ++axis) {
        const CubeLine step = parse_cube_line("an axis", file.line(offset));
        axes.insert(axes.begin(), {Role(axis), std::abs(step.count)}); // z runs fastest.
        for (int row = 0; row < 3; ++row)
            info.grid.to_world.rows[row][axis] = step.vector[row];
        info.grid.to_world.rows[axis][3] = origin.vector[axis];
        if (axis == 0)
            info.units = step.count < 0 ? "angstrom" : "bohr";
    }
    for (std::int64_t atom = 0; atom < std::abs(origin.count); ++atom) {
        file.require(offset, 1);
        file.line(offset);
    }

    std::int64_t channels =
        origin.rest.empty() ? 1 : parse_number<int>("the count of values per point", origin.rest);
    if (origin.count < 0) {
        const std::vector<int> orbitals = read_orbitals(file, offset);
        channels = std::ssize(orbitals);
        std::string listing = ":";
        for (std::size_t i = 0; i < orbitals.size(); ++i)
            listing += fmt::format("\n  {}: orbital {}", i, orbitals[i]);
        choose_channel(options, channels, listing);
    }
    axes.insert(axes.begin(), {Role::channel, channels});
    return open_array(info, axes, {path, offset, Encoding::text}, options);
}

} // namespace isomarch::io
