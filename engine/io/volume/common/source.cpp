#include "engine/io/volume/common/source.hpp"

#include "engine/io/files/text.hpp"

#include <limits>

namespace isomarch::io {
namespace {

int choose(std::optional<int> choice, std::int64_t count, std::string_view things,
           std::string_view option, std::string_view listing) {
    if (!choice && count > 1)
        fail(ErrorCode::ambiguous, "it holds {} {}; choose one with {}, from 0 to {}{}", count,
             things, option, count - 1, listing);
    const int chosen = choice.value_or(0);
    if (chosen < 0 || chosen >= count)
        fail(ErrorCode::invalid_argument, "its {} run from 0 to {}, so {} cannot be {}{}", things,
             count - 1, option, chosen, listing);
    return chosen;
}

} // namespace

int choose_frame(const ReadOptions& options, std::int64_t count) {
    return choose(options.frame, count, "time points", "`ReadOptions::frame`", {});
}

int choose_channel(const ReadOptions& options, std::int64_t count, std::string_view listing) {
    return choose(options.channel, count, "channels", "`ReadOptions::channel`", listing);
}

int choose_series(const ReadOptions& options, const std::vector<SeriesInfo>& list) try {
    std::string listing = ":";
    for (std::size_t i = 0; i < list.size(); ++i) {
        const auto& [number, description, modality, size] = list[i];
        listing += fmt::format("\n  {}: {} (number {}), {} x {} x {}", i,
                               trim(fmt::format("{} {}", modality, description)), number, size[0],
                               size[1], size[2]);
    }
    return choose(options.series, std::ssize(list), "series", "`ReadOptions::series`", listing);
} catch (const Error& error) {
    throw SeriesChoice(error, list);
}

std::optional<SampleType> sample_type_named(std::string_view word) {
    for (int type = 0; type <= int(SampleType::float64); ++type)
        if (word == name(SampleType(type)))
            return SampleType(type);
    return std::nullopt;
}

int axis_length(std::int64_t length) {
    if (length < 1)
        fail(ErrorCode::bad_data, "an axis of length {} holds no samples", length);
    if (length > std::numeric_limits<int>::max())
        fail(ErrorCode::too_large, "an axis of {} samples is too long", length);
    return int(length);
}

std::uint64_t checked_product(std::uint64_t a, std::uint64_t b) {
    if (double(a) * double(b) > 0x1p60)
        fail(ErrorCode::too_large, "its stated size is larger than any file");
    return a * b;
}

std::uint64_t byte_count(const Int3& size, SampleType type) {
    return checked_product(checked_product(size[0], size[1]), size[2] * size_of(type));
}

void check_decoded_size(std::uint64_t bytes) {
    if (bytes > max_decoded_bytes)
        fail(ErrorCode::too_large,
             "it would decompress to {:.1f} GiB, and the limit is {} GiB; store it uncompressed, "
             "which has no limit",
             double(bytes) / 0x1p30, max_decoded_bytes >> 30);
}

} // namespace isomarch::io
