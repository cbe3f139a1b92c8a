#pragma once

#include <isomarch/volume_file.hpp>

#include "engine/io/files/input_file.hpp"

#include <functional>
#include <string_view>

namespace isomarch::io {

/// The most that one read may decompress.
inline constexpr std::uint64_t max_decoded_bytes = std::uint64_t{8} << 30;

/// No image codec compresses by more than this, so a header that needs more is refused unread.
inline constexpr std::uint64_t max_codec_ratio = 1 << 15;

/// What reading a box costs.
enum class Access {
    direct,       ///< About the box itself.
    decode_parts, ///< Decompressing the slices, strips or tiles that it touches.
    decode_all,   ///< Decoding the whole file, which is therefore worth keeping.
};

/// What every format's reader returns. It holds no file open, so that thousands can be stacked.
struct Source {
    VolumeInfo info;
    Access access = Access::direct;
    /// The samples of a box within the grid: x fastest, in native byte order.
    std::function<Bytes(const Region&)> read;
    std::vector<Segment> segments{};
    std::vector<std::string> warnings{};
};

/// What `choose_series` throws when a choice is missing.
class SeriesChoice : public Error {
public:
    SeriesChoice(const Error& error, std::vector<SeriesInfo> list)
        : Error(error), list_(std::make_shared<const std::vector<SeriesInfo>>(std::move(list))) {}

    const std::vector<SeriesInfo>& list() const { return *list_; }

private:
    std::shared_ptr<const std::vector<SeriesInfo>> list_; // Copying an exception must not throw.
};

/// The user's choice among time points, channels or series; throws if one is needed and missing.
int choose_frame(const ReadOptions& options, std::int64_t count);
int choose_channel(const ReadOptions& options, std::int64_t count, std::string_view listing = {});
int choose_series(const ReadOptions& options, const std::vector<SeriesInfo>& list);

template <typename T>
Bytes to_bytes(const std::vector<T>& samples) {
    const auto bytes = std::as_bytes(std::span(samples));
    return {bytes.begin(), bytes.end()};
}

/// The type that NumPy calls `word`.
std::optional<SampleType> sample_type_named(std::string_view word);

/// An axis length from a header; throws unless it is positive and fits an int.
int axis_length(std::int64_t length);
/// Throws rather than wrap around.
std::uint64_t checked_product(std::uint64_t a, std::uint64_t b);
std::uint64_t byte_count(const Int3& size, SampleType type);
/// Throws if `bytes` exceeds `max_decoded_bytes`.
void check_decoded_size(std::uint64_t bytes);

} // namespace isomarch::io
