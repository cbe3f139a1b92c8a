#include "engine/core/volume/volume_source.hpp"

#include "compute/base/fail.hpp"
#include "engine/core/regions.hpp"

#include <utility>

namespace isomarch {

VolumeSource source_of(const Volume& volume) {
    return {volume.info(), [volume](const Region& box) {
                return box == whole(volume.grid()) ? volume : volume.crop(box);
            }};
}

Volume read_box(const VolumeSource& source, const Region& box) {
    const Volume samples = source.read(box);
    if (samples.grid().size != box.size || samples.info().type != source.info.type)
        fail(ErrorCode::invalid_argument,
             "the volume's source returned another size or type of samples than it was asked for");
    VolumeInfo info = source.info;
    info.grid = info.grid.crop(box);
    return samples.with_info(std::move(info));
}

VolumeSource in_memory(const VolumeSource& source) {
    return source_of(source.read(whole(source.info.grid)));
}

} // namespace isomarch
