#include <isomarch/volume.hpp>

#include "compute/base/fail.hpp"
#include "engine/core/validate.hpp"
#include "engine/core/volume/samples.hpp"

#include <utility>

namespace isomarch {
namespace {

void validate(const VolumeInfo& info, std::size_t size) {
    validate(info);
    const std::uint64_t expected = byte_count(info);
    if (size != expected)
        fail(ErrorCode::invalid_argument, "{} samples of type {} take {} bytes, but {} were given",
             info.grid.sample_count(), name(info.type), expected, size);
}

std::size_t sample_index(const Grid& grid, int x, int y, int z) {
    return (std::size_t(z) * grid.size[1] + y) * grid.size[0] + x;
}

} // namespace

Volume::Volume(VolumeInfo info, std::vector<std::byte> bytes) {
    const auto owner = std::make_shared<std::vector<std::byte>>(std::move(bytes));
    *this = view(std::move(info), *owner, owner);
}

Volume Volume::view(VolumeInfo info, std::span<const std::byte> bytes,
                    std::shared_ptr<const void> owner) {
    validate(info, bytes.size());
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % size_of(info.type) != 0)
        fail(ErrorCode::invalid_argument, "samples of type {} must start at a multiple of {} bytes",
             name(info.type), size_of(info.type));
    Volume volume;
    volume.info_ = std::move(info);
    volume.bytes_ = bytes;
    volume.owner_ = std::move(owner);
    return volume;
}

std::vector<std::byte> Volume::copy_of(std::span<const std::byte> bytes) {
    return {bytes.begin(), bytes.end()};
}

double Volume::value(const Int3& position) const {
    validate(Region{position, {1, 1, 1}}, grid());
    const std::size_t index = sample_index(grid(), position[0], position[1], position[2]);
    return visit_samples(*this, [&](auto stored) { return physical_value(stored[index], info_); });
}

Volume Volume::with_info(VolumeInfo info) const {
    return view(std::move(info), bytes_, owner_);
}

Volume Volume::crop(const Region& region) const {
    VolumeInfo info = info_;
    info.grid = grid().crop(region);

    const std::size_t sample_size = size_of(info.type);
    const auto [x, y0, z0] = region.origin;
    std::vector<std::byte> cropped;
    cropped.reserve(info.grid.sample_count() * sample_size);
    for (int z = z0; z < z0 + region.size[2]; ++z)
        for (int y = y0; y < y0 + region.size[1]; ++y) {
            const auto row = bytes().subspan(sample_index(grid(), x, y, z) * sample_size,
                                             region.size[0] * sample_size);
            cropped.insert(cropped.end(), row.begin(), row.end());
        }
    return {std::move(info), std::move(cropped)};
}

} // namespace isomarch
