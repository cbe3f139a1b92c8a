#pragma once

#include <isomarch/grid.hpp>
#include <isomarch/sample_type.hpp>
#include <isomarch/space.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace isomarch {

/// Which samples a surface encloses. A sample is above when `value >= level`; NaN is never inside.
enum class Side { above, below };

/// All that describes a volume except its samples.
struct VolumeInfo {
    Grid grid{};
    SampleType type = SampleType::float32;
    /// A sample's value is `stored * slope + intercept`.
    double slope = 1;
    double intercept = 0;
    /// The side that is inside unless an extraction says otherwise: `below` for distance fields.
    Side inside = Side::above;
    /// The unit of world space, such as "mm"; empty if the source names none.
    std::string units{};
    /// Whether the source says that the values are labels, and no quantity.
    bool holds_labels = false;
    /// The patient's frame that world space is, if the source says.
    Space space = Space::unknown;
};

/// Takes points from one volume's world space to another's, as far as both name frames and units.
[[nodiscard]] Affine world_change(const VolumeInfo& from, const VolumeInfo& to);

/// Samples in main memory, in native byte order. They never change, and copies share them.
class Volume {
public:
    /// Takes over `bytes`. Throws if their number does not match `info`, if the grid is empty, if
    /// its affine is singular or not finite, or if the slope is zero or the scaling not finite.
    Volume(VolumeInfo info, std::vector<std::byte> bytes);

    /// Copies `samples`.
    template <typename T>
    Volume(const Grid& grid, const std::vector<T>& samples)
        : Volume(VolumeInfo{.grid = grid, .type = sample_type_of<T>()},
                 copy_of(std::as_bytes(std::span(samples)))) {}

    /// Uses the samples where they are. They must be aligned for their type, and stay as they are
    /// for as long as any copy of the volume lives, each of which keeps `owner`.
    [[nodiscard]] static Volume view(VolumeInfo info, std::span<const std::byte> bytes,
                                     std::shared_ptr<const void> owner = {});

    const VolumeInfo& info() const { return info_; }
    const Grid& grid() const { return info_.grid; }
    /// Valid for as long as any copy of the volume lives.
    std::span<const std::byte> bytes() const { return bytes_; }
    /// The value at a grid position, after slope and intercept. Throws outside the grid.
    double value(const Int3& position) const;

    /// The same samples, shared, under another description. Throws like the constructor.
    Volume with_info(VolumeInfo info) const;
    /// A copy of a box of the samples, which keep their place in the world.
    Volume crop(const Region& region) const;

private:
    Volume() = default;
    static std::vector<std::byte> copy_of(std::span<const std::byte> bytes);

    VolumeInfo info_;
    std::span<const std::byte> bytes_;
    std::shared_ptr<const void> owner_;
};

} // namespace isomarch
