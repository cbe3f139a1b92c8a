#pragma once

#include "engine/jobs/export/export_job.hpp"
#include "engine/jobs/input/reading.hpp"
#include "engine/jobs/input/sources.hpp"

#include <memory>

namespace isomarch::jobs {

/// A job's input of any kind and size, within its mask and crop, but without its label and blur.
class Samples {
public:
    /// Only GLSL needs the context. `progress` must outlive this.
    Samples(const ExportJob& job, LazyContext& context, const Progress& progress);

    /// Does the reading that can be done ahead: of a small file, so that it is read once however
    /// often the job goes through it, and of one that is decoded whole. Any thread may call it.
    void load();

    const VolumeSource& source() const { return input_.source; }
    const InputNotes& notes() const { return input_.notes; }
    /// Null unless the input is GLSL.
    const FieldShader* shader() const { return shader_.get(); }

    /// For GLSL or a model.
    FieldProbe probe() const { return shader_ ? shader_->probe() : input_.probe; }

    /// Valid for as long as this lives.
    VolumeParts parts() const { return slabs_of(input_.source, slab_bytes_, *progress_); }
    Histogram histogram() const { return isomarch::histogram(parts()); }

private:
    std::unique_ptr<FieldShader> shader_;
    OpenInput input_;
    std::uint64_t slab_bytes_;
    const Progress* progress_;
};

} // namespace isomarch::jobs
