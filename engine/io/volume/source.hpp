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
};

/// The user's choice among time points, channels or series; throws if one is needed and missing.
int choose_frame(const ReadOptions& options, std::int64_t count);
int choose_channel(const ReadOptions& options, std::int64_t count, std::string_view listing = {});
int choose_series(const ReadOptions& options, const std::vector<std::string>& descriptions);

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
