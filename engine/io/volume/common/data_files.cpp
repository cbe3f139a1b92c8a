#include "engine/io/volume/common/data_files.hpp"

#include "compute/base/system/utf8.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/stack.hpp"

namespace isomarch::io {
namespace {

/// A number of file names, made one by one so that an absurd number costs nothing.
struct Names {
    std::int64_t count;
    std::function<std::string(std::int64_t)> at;
};

std::optional<Names> expand_pattern(std::string_view value) {
    const std::size_t percent = value.find('%');
    const std::size_t letter = value.find_first_not_of(decimal_digits, percent + 1);
    if (percent == std::string_view::npos || letter == std::string_view::npos ||
        value[letter] != 'd')
        return std::nullopt;
    const auto words = split(value.substr(letter));
    if (words.size() < 4)
        return std::nullopt;
    const auto first = parse_number<int>("the first file number", words[1]);
    const auto last = parse_number<int>("the last file number", words[2]);
    const auto step = parse_number<int>("the step between file numbers", words[3]);
    const int width =
        to_number<std::uint8_t>(value.substr(percent + 1, letter - percent - 1)).value_or(0);
    return Names{step == 0 ? 0 : (std::int64_t{last} - first) / step + 1, [=](std::int64_t i) {
                     return fmt::format("{}{:0>{}}{}", value.substr(0, percent), first + i * step,
                                        width, words[0].substr(1));
                 }};
}

Names data_file_names(const Path& header, std::string_view value, std::uint64_t list_offset) {
    if (auto names = expand_pattern(value))
        return *names;
    std::vector<std::string> names;
    if (std::string_view rest = value; take_word(rest) != "LIST") {
        names.emplace_back(value);
    } else {
        for (InputFile file(header); list_offset < file.size();)
            if (std::string name = file.line(list_offset); !name.empty())
                names.push_back(std::move(name));
    }
    return {std::ssize(names), [=](std::int64_t i) { return names[i]; }};
}

} // namespace

Source open_data_files(const VolumeInfo& info, std::vector<Axis> axes, const Path& header,
                       std::string_view value, std::uint64_t list_offset,
                       const std::function<Storage(const Path&, std::uint64_t size)>& storage_in,
                       const ReadOptions& options) {
    const Names names = data_file_names(header, value, list_offset);
    const auto open = [&](std::int64_t index, const ReadOptions& within_file) {
        const Path file = header.parent_path() / path_from_utf8(names.at(index));
        const Storage storage = storage_in(file, byte_count(axes, info.type));
        return Part{file, open_array(info, axes, storage, within_file)};
    };
    if (names.count == 1)
        return open(0, options).source;

    Axis& slowest = axes.back();
    if (slowest.role == Role::frame && slowest.length == names.count) {
        slowest.length = 1;
        return open(choose_frame(options, names.count), {.channel = options.channel}).source;
    }
    if (slowest.role != Role::z || names.count < 1 || slowest.length % names.count != 0)
        fail(ErrorCode::bad_data,
             "its {} data files are neither its time points nor equal shares of its slices",
             names.count);
    slowest.length /= names.count;
    std::vector<Part> parts;
    while (std::ssize(parts) < names.count)
        parts.push_back(open(std::ssize(parts), options));
    return stack(std::move(parts));
}

} // namespace isomarch::io
