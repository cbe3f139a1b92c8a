#pragma once

#include "engine/core/color_bytes.hpp"
#include "engine/extract/mesh_storage.hpp"
#include "engine/jobs/parts.hpp"
#include "viewer/model/canvas.hpp"
#include "viewer/model/scene.hpp"

namespace isomarch::viewer {

/// The parts that a job would write. Those of levels are not finished, and have no label.
/// A job without parts gives its finished surface, and then any walls of that which are too thin.
std::vector<jobs::LabelPart> make_parts(const jobs::ExportJob& job, const Context& context,
                                        const Progress& progress);

struct ShownPart {
    MeshPart look{};
    bool is_visible = true;
    LabelValue label{};
    glm::dvec3 middle{};
    double width = 0;
};

/// Named meshes on the GPU, which are shown in place of a scene's surface.
class Parts {
public:
    /// `job` is the one that they were made for.
    Parts(const Context& context, const Grid& grid, jobs::ExportJob job,
          const std::vector<jobs::LabelPart>& meshes);

    const jobs::ExportJob& job() const { return job_; }
    std::uint64_t triangle_count() const { return storage_.capacity().y; }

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
