#pragma once

#include "engine/jobs/export/mesh_output.hpp"
#include "engine/jobs/export/palette.hpp"
#include "engine/jobs/export/samples.hpp"

// The named parts that a job's labels or levels make.

namespace isomarch::jobs {

/// The labels that the job asks for, of those that the input has or that other segments cover.
std::vector<Label> chosen_labels(const ExportJob& job, const Samples& samples);

/// With the name and the colour that the notes have for it, or else a colour unlike those `around`.
MeshPart look_of(LabelValue label, const InputNotes& notes, Palette& palette,
                 std::span<const ColorBytes> around = {});

struct LabelPart {
    LabelValue label{};
    MeshPart look{};
    Mesh mesh{};
};

struct LabelParts {
    std::vector<LabelPart> list{};
    bool stopped_short = false;
    double deviation = 0;
    /// Those of which finishing has left nothing.
    std::vector<LabelValue> dropped{};
};

/// Those labels, meshed together and finished. Segments that overlap are meshed layer by layer.
LabelParts mesh_label_parts(const ExportJob& job, const Samples& samples, const Progress& progress);

/// What the user should know of those parts.
std::vector<std::string> warnings_on(const LabelParts& parts, const ExportJob& job,
                                     const InputNotes& notes);

struct LevelPart {
    double level = 0;
    std::optional<Side> inside{};
    MeshPart look{};
};

/// One for each of the job's levels, or two if it is signed.
std::vector<LevelPart> level_parts(const ExportJob& job, const Samples& samples);

} // namespace isomarch::jobs
