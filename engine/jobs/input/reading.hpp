#pragma once

#include "engine/core/volume/volume_parts.hpp"
#include "engine/jobs/input/input.hpp"

namespace isomarch::jobs {

/// An input's samples before any of the steps, and what else its file has to say.
struct OpenInput {
    VolumeSource source;
    InputNotes notes{};
    /// For a model.
    FieldProbe probe{};
};

/// For a volume or a model.
OpenInput open_input(const std::filesystem::path& path, const InputOptions& options,
                     const Progress& progress = {});

/// Takes the first two steps: the mask, then the crop.
void restrict_input(OpenInput& input, const InputOptions& options);

/// The options' labels, or else all but 0 if the file says that it holds labels.
std::optional<LabelSet> labels_to_mesh(const VolumeInfo& info, const InputOptions& options);

/// Warns if the samples look like labels, of which a level from their histogram loses some.
void note_lost_labels(const VolumeSource& source, const VolumeParts& parts, double level,
                      InputNotes& notes);

} // namespace isomarch::jobs
