#pragma once

#include "engine/io/volume/vtk/xml_array.hpp"

#include <pugixml.hpp>

#include <set>

namespace isomarch::io {

/// The markup of a VTK XML file, without its appended data, which is no XML.
class VtkXmlFile {
public:
    explicit VtkXmlFile(const Path& path);

    pugi::xml_node root() const { return document_.child("VTKFile"); }
    /// Where a `DataArray` element's samples are.
    XmlArray locate(pugi::xml_node element, SampleType type) const;

private:
    std::string markup_;
    pugi::xml_document document_;
    std::uint64_t appended_start_ = 0;
    /// Of each appended array, and of the file's end.
    std::set<std::uint64_t> offsets_;
};

} // namespace isomarch::io
