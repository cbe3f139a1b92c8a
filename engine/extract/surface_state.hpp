#pragma once

#include "engine/extract/mesh_layout.hpp"
#include "engine/extract/mesh_storage.hpp"
#include "engine/extract/report_queue.hpp"

#include <isomarch/surface.hpp>

namespace isomarch {

struct Surface::State {
    State(Context owner, const SurfaceOptions& options);

    void issue(march::Source source, const Region& box, const Grid& grid);
    /// Makes room for the mesh last reported. False if it had room, or the device has none.
    bool grow();
    bool can_grow() const;
    SurfaceStatus status() const;
    MeshCopy copy_mesh(std::optional<gpu::Readback> spare = {});
    MeshLayout layout() const { return {storage.vertices(), storage.indices(), command}; }

    Context context;
    Method method;
    /// The benchmark swaps in its experiments here.
    std::unique_ptr<march::Pipeline> pipeline;
    MeshStorage storage;
    gpu::Buffer command;
    ReportQueue reports;
};

} // namespace isomarch
