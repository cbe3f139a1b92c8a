#include "viewer/model/scene/document.hpp"

#include "engine/jobs/input/reading.hpp"
#include "viewer/model/scene/examples.hpp"

namespace isomarch::viewer {

std::string Document::title() const {
    return example ? example->title : jobs::file_name(input.path);
}

const Segment* Document::segment() const {
    return input.label ? input.notes.segment(input.label->single()) : nullptr;
}

Document load_document(const std::filesystem::path& path, const jobs::InputOptions& options,
                       const Progress& progress) {
    Document document{jobs::load_input(path, options, progress), options};
    jobs::Input& input = document.input;
    if (!input.volume)
        return document;
    const Volume& volume = *input.volume;
    document.options.label = input.label;
    document.histogram = histogram(volume);
    document.automatic_level = jobs::default_level(input, document.histogram);
    if (document.is_scan() && !input.label && !options.keeps_values)
        jobs::note_lost_labels(source_of(volume), as_one_part(volume), document.automatic_level,
                               input.notes);
    return document;
}

} // namespace isomarch::viewer
