#pragma once

#include "engine/jobs/export_job.hpp"
#include "engine/jobs/sources.hpp"

#include <memory>

namespace isomarch::jobs {

/// A job's input of any kind and size, cropped, but without its label and blur.
class Samples {
public:
    /// Only GLSL needs the context. `progress` must outlive this.
    Samples(const ExportJob& job, LazyContext& context, const Progress& progress);

    const VolumeSource& source() const { return source_; }
    /// Null unless the input is GLSL.
    const FieldShader* shader() const { return shader_.get(); }

    Histogram histogram() const;
    /// Throws `ErrorCode::invalid_argument` unless the samples are a segmentation.
    std::vector<Label> labels() const;

private:
    std::unique_ptr<FieldShader> shader_;
    VolumeSource source_;
    std::uint64_t slab_bytes_;
    const Progress* progress_;
};

} // namespace isomarch::jobs
