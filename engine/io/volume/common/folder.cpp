#include "engine/io/volume/common/folder.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/stack.hpp"

#include <map>
#include <set>

namespace isomarch::io {
namespace {

namespace fs = std::filesystem;

/// A file name as the texts between its numbers, and those numbers.
struct NumberedName {
    Path file;
    std::vector<std::string> texts{};
    std::vector<std::int64_t> numbers{};
};

NumberedName take_apart(const Path& file) {
    NumberedName name{file};
    const std::string lower = lower_case(utf8(file.filename()));
    for (std::string_view rest = lower;;) {
        name.texts.emplace_back(rest.substr(0, rest.find_first_of(decimal_digits)));
        rest.remove_prefix(name.texts.back().size());
        if (rest.empty())
            return name;
        const std::string_view number = rest.substr(0, rest.find_first_not_of(decimal_digits));
        name.numbers.push_back(to_number<std::int64_t>(number).value_or(0));
        rest.remove_prefix(number.size());
    }
}

/// Which number counts slices in names like `t2_z014_c1`: of those that vary, one after a z, else
/// the one with the most values, else the last.
std::size_t slice_field(const std::vector<NumberedName>& names) {
    std::tuple<bool, std::size_t, std::size_t> best;
    for (std::size_t field = 0; field < names[0].numbers.size(); ++field) {
        std::set<std::int64_t> values;
        for (const NumberedName& name : names)
            values.insert(name.numbers[field]);
        const bool is_z = values.size() > 1 && names[0].texts[field].ends_with('z');
        best = std::max(best, {is_z, values.size(), field});
    }
    return std::get<2>(best);
}

void check_numbering(const SliceSeries& series) {
    std::vector<std::int64_t> steps;
    for (std::size_t i = 1; i < series.size(); ++i)
        steps.push_back(series.numbers[i] - series.numbers[i - 1]);
    const auto [least, most] = std::ranges::minmax_element(steps);
    if (steps.empty() || (*least == *most && *least != 0))
        return;
    const std::size_t at = (*least == 0 ? least : most) - steps.begin();
    fail(ErrorCode::ambiguous,
         "a slice is {} between {} and {}; put that right, or give `ReadOptions::spacing` to take "
         "the slices as evenly spaced",
         *least == 0 ? "numbered twice" : "missing", utf8(series.files[at].filename()),
         utf8(series.files[at + 1].filename()));
}

/// Repeating a byte takes 255 to 65,535, as PNG does.
void widen_to_16_bits(Source& source) {
    source.info.type = SampleType::uint16;
    source.read = [read = source.read](const Region& box) {
        Bytes wide;
        for (const std::byte sample : read(box))
            wide.insert(wide.end(), 2, sample);
        return wide;
    };
}

} // namespace

Path folder_of(const Path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::vector<Path> list_files(const Path& folder, int depth) {
    std::vector<Path> files;
    for (fs::recursive_directory_iterator entry(folder,
                                                fs::directory_options::skip_permission_denied);
         entry != end(entry); ++entry) {
        const bool hidden = utf8(entry->path().filename()).starts_with('.');
        if (hidden || entry.depth() == depth)
            entry.disable_recursion_pending();
        if (!hidden && entry->is_regular_file())
            files.push_back(entry->path());
    }
    std::ranges::sort(files);
    return files;
}

bool is_dicom(const Path& file) {
    return begins_like_dicom(file, InputFile(file).text(0, dicom_head_size));
}

bool begins_like_dicom(const Path& name, std::string_view head) {
    constexpr std::size_t preamble = 128;
    const bool is_signed = head.size() > preamble && head.substr(preamble) == "DICM";
    // Old files lack the preamble and begin with group 8. A file cut within it counts too, so that
    // it is refused rather than passed over.
    const bool is_bare = head.size() > 3 && head[0] == 8 && head[1] == 0 && head[3] == 0;
    const bool is_cut = head.size() < preamble + 4 && head.starts_with('\0');
    // A file named after its UID seems to have a number for an extension.
    const bool has_extension =
        utf8(name.extension()).find_first_not_of(decimal_digits, 1) != std::string::npos;
    return is_signed || has_ending(name, ".dcm") || has_ending(name, ".ima") ||
           (is_bare && has_ending(name, ".img")) || (!has_extension && (is_bare || is_cut));
}

SeriesInfo SliceSeries::describe(Open& open) const {
    SeriesInfo info{.number = -1,
                    .description = "from " + printable_name(utf8(files[0].filename()))};
    try {
        info.size = open(files[0], {.series = 0, .frame = 0, .channel = 0}).info.grid.size;
    } catch (const Error&) { // That matters only if this series is chosen.
        info.description += ", which cannot be read";
    }
    if (info.size[2] <= 1)
        info.size[2] = axis_length(std::ssize(files));
    return info;
}

std::vector<SliceSeries> find_slice_series(const std::vector<Path>& files) {
    std::map<std::vector<std::string>, std::vector<NumberedName>> by_texts;
    for (const Path& file : files)
        if (const NumberedName name = take_apart(file); !name.numbers.empty())
            by_texts[name.texts].push_back(name);

    std::vector<SliceSeries> all;
    for (auto& [texts, names] : by_texts) {
        const std::size_t field = slice_field(names);
        std::ranges::stable_sort(names, {}, [&](auto& name) { return name.numbers[field]; });
        std::map<std::vector<std::int64_t>, SliceSeries> by_other_numbers;
        for (NumberedName& name : names) {
            const std::int64_t number = std::exchange(name.numbers[field], 0);
            SliceSeries& series = by_other_numbers[name.numbers];
            series.files.push_back(name.file);
            series.numbers.push_back(number);
        }
        for (auto& [numbers, series] : by_other_numbers)
            all.push_back(std::move(series));
    }
    return all;
}

Source open_slices(const SliceSeries& series, Open& open, const ReadOptions& options) {
    ReadOptions within_file = options;
    within_file.series.reset();
    within_file.frame.reset();
    const auto open_file = [&](const Path& file) {
        return naming_file(file, [&] { return open(file, within_file); });
    };
    if (open_file(series.files[0]).info.grid.size[2] > 1) // Numbered volumes are a time series.
        return open_file(series.files[choose_frame(options, std::ssize(series.files))]);

    choose_frame(options, 1);
    if (!options.spacing)
        check_numbering(series);
    std::vector<Part> parts;
    parts.reserve(series.size());
    for (const Path& file : series.files)
        parts.push_back({file, open_file(file)});
    // ImageMagick saves each PNG in the fewest bits that lose nothing, so blank slices have few.
    const auto is_wide = [](const Part& part) {
        return part.source.info.type == SampleType::uint16;
    };
    if (has_ending(series.files[0], ".png") && std::ranges::any_of(parts, is_wide))
        for (Part& part : parts)
            if (!is_wide(part))
                widen_to_16_bits(part.source);
    return stack(std::move(parts));
}

} // namespace isomarch::io
