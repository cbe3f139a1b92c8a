#pragma once

#include "engine/io/volume/dicom_file.hpp"

class DcmElement;

namespace isomarch::io {

/// Throws unless each JPEG stream among compressed pixels has a sound header for this image. DCMTK
/// hangs on some damaged headers, and fills up a frame that is smaller than stated.
void check_jpeg_headers(DcmElement& pixels, const DicomImage& image);

} // namespace isomarch::io
