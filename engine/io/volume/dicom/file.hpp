#pragma once

#include "engine/io/volume/common/source.hpp"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>

#include <memory>

namespace isomarch::io {

/// A file on disk or in an archive.
struct DicomFile {
    /// In an archive, that is the archive's path with the name within it appended.
    Path path;
    std::uint64_t size = 0;
    /// Set for a file in an archive, of which it gives up to so many bytes.
    std::function<std::string(std::uint64_t)> unpack{};

    static DicomFile on_disk(const Path& path) { return {path, InputFile(path).size()}; }
    /// Throws if a large file's header runs into zeros, as that of a broken download does. DCMTK
    /// would slowly take all of them for tags.
    void check_written() const;
    /// Long values such as the pixels stay on disk until they are asked for.
    std::shared_ptr<DcmFileFormat> parse() const;
};

/// The files of a ZIP archive that begin like DICOM, sorted.
std::vector<DicomFile> list_zipped_dicom(const Path& archive);

void check_dcmtk(const OFCondition& status);

/// Null if there are none. They may be integers or floats, which have tags of their own.
DcmElement* find_pixels(DcmItem& dataset);
/// The items of a sequence; none if it is absent.
std::vector<DcmItem*> items_of(DcmItem& parent, const DcmTagKey& sequence);

/// Looks a tag up for one frame: in its own functional groups, the shared ones, then the data set.
struct DicomTags {
    DcmItem* dataset;
    DcmItem* shared = nullptr;
    DcmItem* frame = nullptr;

    std::string text(const DcmTagKey& tag) const;
    /// Empty if the tag is. Throws if it has another count.
    std::vector<double> numbers(const DcmTagKey& tag, std::size_t count) const;
    double real(const DcmTagKey& tag, double fallback) const;
    int whole(const DcmTagKey& tag, int fallback = 0) const;
};

} // namespace isomarch::io
