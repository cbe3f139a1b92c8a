#pragma once

#include "engine/extract/mesh_layout.hpp"
#include "engine/extract/mesh_storage.hpp"
#include "engine/extract/report_queue.hpp"
#include "engine/field/paint/painters.hpp"

#include <isomarch/surface.hpp>

namespace isomarch {

struct Surface::State {
    State(Context owner, const SurfaceOptions& options);

    void issue(march::Source source, const Region& box, const Grid& grid);
    /// Makes room for the mesh last reported. False if it had room, or the device has none.
    bool grow();
    bool can_grow() const;
    /// Makes room for a mesh that has grown twice in a row, before it runs out. Buffers that have
    /// always been enough stay as they are.
    void grow_ahead();
    SurfaceStatus status() const;
    MeshCopy copy_mesh(std::optional<gpu::Readback> spare = {});
    MeshLayout layout() const;
    PaintTarget paint_target();
    void paint(std::span<const Field* const> fields, const ColorOptions& options);

    Context context;
    Method method;
    /// The benchmark swaps in its experiments here.
    std::unique_ptr<march::Pipeline> pipeline;
    MeshStorage storage;
    gpu::Buffer command;
    ReportQueue reports;
    std::optional<FieldPainter> painter;
    /// Whether the colours are those of the latest extraction.
    bool is_colored = false;

    using Counts = glm::vec<2, std::int64_t>;
    Counts last_needed{0};
    Counts last_rise{0};
    bool has_fallen_behind = false;
};

} // namespace isomarch
