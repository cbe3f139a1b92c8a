#pragma once

#include <isomarch/mesh.hpp>
#include <isomarch/method.hpp>
#include <isomarch/progress.hpp>
#include <isomarch/volume.hpp>

#include <cstdint>
#include <functional>

namespace isomarch {

/// A volume that is read box by box, so that it need not fit in memory.
struct VolumeSource {
    VolumeInfo info{};
    /// Returns a box of the samples, as `Volume::crop` and `VolumeReader::read` do. It is called on
    /// the thread that started the job, and boxes may overlap.
    std::function<Volume(const Region&)> read{};
};

/// A source that shares the volume's samples.
VolumeSource source_of(const Volume& volume);

struct TileOptions {
    /// About the most bytes of main and GPU memory, together, that a tile and its mesh take.
    std::uint64_t memory_limit = std::uint64_t{2} << 30;
    /// For the GPU.
    Method method = Method::scan;
    Progress progress{};
};

/// Takes a world-space mesh in pieces, as `MeshWriter::add` does: each brings its new vertices, and
/// its triangles number the vertices of all pieces so far. An empty surface has no piece.
using PieceSink = std::function<void(Mesh piece)>;

} // namespace isomarch
