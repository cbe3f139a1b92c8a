#include "viewer/model/document.hpp"

#include "viewer/model/examples.hpp"

namespace isomarch::viewer {

std::string Document::title() const {
    return example ? example->title : jobs::file_name(input.path);
}

Document load_document(const std::filesystem::path& path, const jobs::InputOptions& options,
                       const Progress& progress) {
    Document document{jobs::load_input(path, options, progress), options};
    if (document.input.volume)
        document.histogram = histogram(*document.input.volume);
    if (document.input.is_mask)
        document.automatic_level = jobs::mask_level;
    else if (document.is_scan())
        document.automatic_level = suggest_level(document.histogram);
    return document;
}

} // namespace isomarch::viewer
