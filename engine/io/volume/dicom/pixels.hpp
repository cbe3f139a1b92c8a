#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// Fills in what `object` says of its pixels.
void describe_pixels(DcmDataset& dataset, DicomObject& object);
/// Throws if the file cannot hold that many frames.
void check_pixel_backing(DcmDataset& dataset, const DicomObject& object, int frames);

/// Reads pixels, and keeps the last file parsed for the sake of its other frames.
class DicomPixels {
public:
    Bytes read(const DicomImage& image, int channel, const Region& box);

private:
    void open(const std::shared_ptr<const DicomObject>& object);

    std::shared_ptr<const DicomObject> object_;
    std::shared_ptr<DcmFileFormat> file_;
    /// Of each frame, if they are JPEG 2000, which DCMTK does not decode.
    std::vector<std::string> streams_;
};

} // namespace isomarch::io
