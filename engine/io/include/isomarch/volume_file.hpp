#pragma once

#include <isomarch/volume.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace isomarch {

enum class ByteOrder { little, big };

/// Describes a file that holds nothing but samples, x running fastest. What is left unset is taken
/// from a name like `foot_256x256x256_uint8.raw`.
struct RawOptions {
    /// When set, the file is read as raw samples whatever its extension.
    std::optional<Int3> size{};
    std::optional<SampleType> type{};
    /// Little-endian unless the name says otherwise.
    std::optional<ByteOrder> byte_order{};
    /// Bytes before the first sample.
    std::uint64_t offset = 0;
};

/// The order of an array's axes, as NumPy writes its shape.
enum class AxisOrder {
    zyx, ///< As each format is usually read.
    xyz, ///< With x and z exchanged.
};

/// Settles what a file leaves open. Choices count from 0; where a file offers several and none is
/// made, reading throws `ErrorCode::ambiguous`.
struct ReadOptions {
    /// Which of a folder's series, in the order of `list_series`.
    std::optional<int> series{};
    /// Which time point.
    std::optional<int> frame{};
    /// Which colour, component or array.
    std::optional<int> channel{};
    /// Replaces the length of a step along each grid axis; directions and origin stay. With it, a
    /// stack with missing or unevenly spaced slices is taken as evenly spaced.
    std::optional<Double3> spacing{};
    RawOptions raw{};
    /// Applies first, so `spacing` and `flip` are about the axes that result.
    AxisOrder axes = AxisOrder::zyx;
    /// Mirrors the volume along these grid axes, within the box that it fills.
    std::array<bool, 3> flip{};
    /// Experimental: which labels of a segmentation to read, so that no other segment covers them.
    std::function<bool(std::int64_t label)> wants_segment{};
    /// A gzip or zlib stream of more bytes is not kept, but decoded again wherever a box is read.
    std::uint64_t max_kept_bytes = ~std::uint64_t{0};
};

/// One of the volumes that a folder, an archive or a file offers.
struct SeriesInfo {
    /// What the scanner numbered it, or else its place in the list.
    int number = 0;
    std::string description{};
    /// Such as "CT"; empty outside DICOM.
    std::string modality{};
    /// Columns, rows and slices.
    Int3 size{};
};

/// A label that a segmentation names.
struct Segment {
    std::int64_t label = 0;
    std::string name{};
    /// In sRGB.
    std::optional<std::array<std::uint8_t, 3>> color{};
    /// Experimental: whether a later segment may take some of its samples in the label map.
    bool is_covered = false;
    /// Experimental: segments of one layer do not overlap.
    int layer = 0;
};

/// Reads a table of labels: FreeSurfer's, Slicer's or ITK-SNAP's, CSV or TSV with a heading, or
/// lines of a number and a name.
[[nodiscard]] std::vector<Segment> load_label_names(const std::filesystem::path& path);

/// A volume file or a folder of slices, read box by box. Needs no GPU. One thread at a time may use
/// a reader, and the files must stay as they are while it lives. Errors name the file.
class VolumeReader {
public:
    /// Reads the header, and refuses a file too short for it.
    explicit VolumeReader(const std::filesystem::path& path, const ReadOptions& options = {});
    VolumeReader(VolumeReader&&) noexcept;
    VolumeReader& operator=(VolumeReader&&) noexcept;
    ~VolumeReader();

    /// World space is the file's own frame and units.
    const VolumeInfo& info() const;
    [[nodiscard]] const std::vector<Segment>& segments() const;
    /// What was assumed or mended in reading it, for the user to know.
    [[nodiscard]] const std::vector<std::string>& warnings() const;
    /// A box of the samples, in their place in the world. Only a file that is one compressed stream
    /// or text is decoded whole, by the first call, and then kept for as long as the reader lives;
    /// but see `ReadOptions::max_kept_bytes`.
    Volume read(const Region& region);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Reads all of a volume.
Volume load_volume(const std::filesystem::path& path, const ReadOptions& options = {});

/// The choices for `ReadOptions::series`. Empty if none is needed. Throws if the headers are bad.
[[nodiscard]] std::vector<SeriesInfo> list_series(const std::filesystem::path& path);

/// The name endings that this build reads, in lower case: ".nii", ".nii.gz" and so on.
std::vector<std::string> volume_extensions();

} // namespace isomarch
