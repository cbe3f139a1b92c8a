#include "tests/fuzz/harness.hpp"

#include <isomarch/volume_file.hpp>

// An input is a table of labels' names.

namespace isomarch::fuzz {

void try_input(std::string_view input) {
    const std::vector<Segment> segments = load_label_names(write("names.txt", input));
    require(!segments.empty(), "a table has a label");
    for (const Segment& segment : segments)
        require(segment.name.find_first_of("\r\n") == std::string::npos, "a name is one line");
}

} // namespace isomarch::fuzz
