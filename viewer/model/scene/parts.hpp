#pragma once

#include "engine/core/color_bytes.hpp"
#include "engine/extract/mesh_storage.hpp"
#include "engine/geometry/mesh/shapes.hpp"
#include "engine/jobs/export/parts.hpp"
#include "viewer/model/scene/scene.hpp"
#include "viewer/model/view/canvas.hpp"

namespace isomarch::viewer {

struct ShownPart {
    MeshPart look{};
    bool is_visible = true;
    LabelValue label{};
    Box box{};
    /// In world space, to tell which part a point lies on.
    std::vector<Double3> vertices{};
};

/// Named meshes on the GPU, which are shown in place of a scene's surface.
class Parts {
public:
    /// `job` is the one that they were made for.
    Parts(const Context& context, const Grid& grid, jobs::ExportJob job,
          const std::vector<jobs::LabelPart>& meshes);

    const jobs::ExportJob& job() const { return job_; }
    std::uint64_t triangle_count() const { return storage_.capacity().y; }

    /// The visible, opaque part with the vertex that is nearest. Null if there is no such part.
    const ShownPart* part_at(const Double3& point) const;

    /// Each part looks, and is hidden, as the same one was there.
    void keep_looks_of(const Parts& earlier);
    /// Follows the scene's colours.
    void update(const Scene& scene);
    /// Sets what a shot shows.
    void show_in(Shot& shot) const;
    /// Has an export write the visible parts, as they look.
    void choose_for(jobs::ExportJob& export_job) const;

    std::vector<ShownPart> list;

private:
    Context context_;
    Grid grid_;
    jobs::ExportJob job_;
    MeshStorage storage_;
    gpu::Buffer commands_;
    /// One command for all the vertices.
    gpu::Buffer whole_;
    FieldPainter painter_;
    std::uint64_t painted_revision_ = 0;
    std::uint64_t stamp_;
};

} // namespace isomarch::viewer
