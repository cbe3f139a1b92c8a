#include <isomarch/volume_file.hpp>

#include "engine/core/color_bytes.hpp"
#include "engine/io/files/input_file.hpp"
#include "engine/io/files/text.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace isomarch {
namespace io {
namespace {

using Cells = std::vector<std::string>;

/// A cell in double quotes may hold the separator, and a quote as two.
Cells cells_of(std::string_view line, char separator) {
    Cells cells(1);
    bool is_quoted = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (is_quoted && line.substr(at).starts_with("\"\""))
            cells.back() += line[at++];
        else if (line[at] == '"' && (is_quoted || trim(cells.back()).empty()))
            is_quoted = !is_quoted;
        else if (line[at] == separator && !is_quoted)
            cells.emplace_back();
        else
            cells.back() += line[at];
    }
    for (std::string& cell : cells)
        cell = std::string(trim(cell));
    if (separator == ' ') // Such columns are padded.
        std::erase(cells, "");
    return cells;
}

std::optional<ColorBytes> color_in(std::string_view red, std::string_view green,
                                   std::string_view blue) {
    const std::array color{to_number<std::uint8_t>(red), to_number<std::uint8_t>(green),
                           to_number<std::uint8_t>(blue)};
    if (std::ranges::count(color, std::optional<std::uint8_t>()) > 0)
        return std::nullopt;
    return ColorBytes{color[0].value_or(0), color[1].value_or(0), color[2].value_or(0)};
}

/// As in #ff8000.
std::optional<ColorBytes> color_in(std::string_view code) {
    constexpr std::size_t length = 7;
    std::uint32_t number = 0;
    if (code.size() != length || code[0] != '#' ||
        std::from_chars(&code[1], &code[1] + length - 1, number, 16).ptr != &code[1] + length - 1)
        return std::nullopt;
    return bytes_of_code(number);
}

/// The first line of a table whose columns have names.
class Heading {
public:
    explicit Heading(std::string_view line) {
        const std::size_t first = line.find_first_of("\t,;");
        separator_ = first == std::string_view::npos ? ' ' : line[first];
        names_ = cells_of(lower_case(line), separator_);
    }

    std::optional<Segment> read(std::string_view line) const {
        const Cells cells = cells_of(line, separator_);
        const auto cell = [&](std::initializer_list<std::string_view> names,
                              std::size_t usual = std::string::npos) {
            const auto named = std::ranges::find_first_of(names_, names);
            const std::size_t column = named == names_.end() ? usual : named - names_.begin();
            return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
        };
        // A column called "label" may hold either.
        const auto called_label = to_number<std::int64_t>(cell({"label"}));
        const auto label =
            to_number<std::int64_t>(cell({"labelvalue", "index", "id", "value", "number"},
                                         called_label ? std::string::npos : 0));
        if (!label && !called_label)
            return std::nullopt;
        const std::string_view other_name = called_label ? cell({}, 1) : cell({"label"}, 1);
        const auto color = color_in(cell({"color_r", "r", "red"}), cell({"color_g", "g", "green"}),
                                    cell({"color_b", "b", "blue"}));
        return Segment{label.value_or(called_label.value_or(0)),
                       printable_name(cell({"name"}).empty() ? other_name : cell({"name"})),
                       color ? color : color_in(cell({"color", "colour"}))};
    }

private:
    char separator_;
    Cells names_;
};

/// Takes the numbers off the end of `text`, at most `most` and never its first word.
std::vector<std::string_view> take_last_numbers(std::string_view& text, std::size_t most) {
    constexpr std::string_view between = " \t,;";
    std::vector<std::string_view> numbers;
    while (numbers.size() < most) {
        const std::size_t gap = text.find_last_of(between);
        if (gap == std::string_view::npos || !to_number<double>(text.substr(gap + 1)))
            break;
        numbers.insert(numbers.begin(), text.substr(gap + 1));
        text = text.substr(0, text.find_last_not_of(between, gap) + 1);
    }
    return numbers;
}

/// Less a comment, which in a name such as "rib #2" there is not.
std::string_view without_comment(std::string_view line) {
    return line.ends_with('"')
               ? line
               : trim(line.substr(0, std::min(line.find(" # "), line.find("\t# "))));
}

/// How many numbers make a colour: 4 unless a line has just 3, so that "Area 4" keeps its own.
std::size_t color_columns(std::string_view text) {
    while (!text.empty()) {
        std::string_view line = without_comment(take_line(text));
        if (!line.starts_with('#') && take_last_numbers(line, 4).size() == 3)
            return 3;
    }
    return 4;
}

/// `7 name`, with or without a colour after it, or ITK-SNAP's `7 R G B A 1 1 "name"`.
std::optional<Segment> read_plain_line(std::string_view line, std::size_t color_numbers) {
    constexpr std::string_view after_label = " \t,;:=";
    const auto label = to_number<std::int64_t>(take_word(line, after_label));
    if (!label)
        return std::nullopt;
    line.remove_prefix(std::min(line.find_first_not_of(after_label), line.size()));
    Segment segment{*label};

    constexpr std::size_t snap_numbers = 6;
    const std::size_t quote = line.find('"');
    if (const auto words = split(line.substr(0, quote));
        quote != std::string_view::npos && words.size() == snap_numbers) {
        segment.color = color_in(words[0], words[1], words[2]);
        line.remove_prefix(segment.color ? quote : 0);
    } else if (const std::size_t gap = line.find_last_of(after_label);
               gap != std::string_view::npos && color_in(line.substr(gap + 1))) {
        segment.color = color_in(line.substr(gap + 1));
        line = trim(line.substr(0, gap));
    } else {
        std::string_view name = line;
        if (const auto numbers = take_last_numbers(name, color_numbers); numbers.size() >= 3)
            segment.color = color_in(numbers[0], numbers[1], numbers[2]);
        line = segment.color ? name : line;
    }
    const bool is_quoted = line.size() > 1 && line.starts_with('"') && line.ends_with('"');
    segment.name = printable_name(is_quoted ? line.substr(1, line.size() - 2) : line);
    return segment;
}

/// MRIcron's tables have a code after each name. In "Region 7" the number is no such thing.
void drop_codes(std::vector<Segment>& segments) {
    std::set<std::string_view> names;
    for (const Segment& segment : segments) {
        std::string_view name = segment.name;
        if (segment.color || take_last_numbers(name, 1).empty() || split(name).size() != 1)
            return;
        names.insert(name);
    }
    if (names.size() == segments.size() && segments.size() > 1)
        for (Segment& segment : segments)
            segment.name = std::string(split(segment.name).front());
}

std::vector<Segment> read_label_table(std::string_view text) {
    std::vector<Segment> segments;
    std::optional<Heading> heading;
    const std::size_t color_numbers = color_columns(text);
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = take_line(text);
        const bool is_comment = line.starts_with('#') && !(heading && color_in(line.substr(0, 7)));
        if (is_comment || line.find_first_not_of(",;") == std::string_view::npos)
            continue;
        if (const auto segment = heading ? heading->read(line)
                                         : read_plain_line(without_comment(line), color_numbers))
            segments.push_back(*segment);
        else if (!heading && segments.empty())
            heading.emplace(line);
        else
            fail(ErrorCode::bad_data, "line {} is not a label's number and name: \"{}\"", number,
                 printable(line));
    }
    if (segments.empty())
        fail(ErrorCode::bad_data, "it has no line of a label's number and name");
    if (!heading)
        drop_codes(segments);
    return segments;
}

} // namespace
} // namespace io

std::vector<Segment> load_label_names(const std::filesystem::path& path) {
    constexpr std::uint64_t most_mib = 64;
    return io::naming_file(
        path, [&] { return io::read_label_table(io::read_text_file(path, most_mib)); });
}

} // namespace isomarch
