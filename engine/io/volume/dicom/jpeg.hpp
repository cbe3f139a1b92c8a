#pragma once

#include "engine/io/volume/dicom/image.hpp"

namespace isomarch::io {

/// Throws unless each JPEG stream among compressed pixels has a sound header for this object. DCMTK
/// hangs on some damaged headers, and fills up a frame that is smaller than stated.
void check_jpeg_headers(DcmDataset& dataset, const DicomObject& object);

/// That of each frame.
std::vector<std::string> jpeg_2000_streams(DcmDataset& dataset);

struct DecodedSamples {
    Bytes bytes;
    /// How many bits of each count, which the stream knows better than the file around it.
    int precision;
};

/// A box of one channel, in the object's type.
DecodedSamples decode_jpeg_2000(std::string_view stream, const DicomObject& object, int channel,
                                const Region& box);

/// How a JPEG 2000 stream begins: bare, as DICOM asks, or in a JP2 file, as some writers have it.
inline constexpr std::string_view j2k_signature = "\xff\x4f\xff\x51";
inline constexpr std::string_view jp2_signature{"\0\0\0\x0cjP  ", 8};

} // namespace isomarch::io
