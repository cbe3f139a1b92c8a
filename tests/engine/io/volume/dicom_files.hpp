#pragma once

#include "tests/engine/io/files.hpp"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>
#include <dcmtk/dcmdata/dcrleerg.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmjpeg/djencode.h>
#include <dcmtk/dcmjpls/djencode.h>
#include <fmt/format.h>

namespace isomarch::test {

using Tags = std::vector<std::pair<DcmTagKey, std::string>>;

/// Coronal slices from a tilted gantry: each lies 2 along the normal and 0.5 down from the last.
inline const Affine tilted{{{{0.75, 0, 0, 10}, {0, 0, 2, 20}, {0, -0.5, -0.5, 30}}}};

inline std::string position(double z) {
    return fmt::format(R"(10\{}\{})", 20 + 2 * z, 30 - 0.5 * z);
}

/// Slice `z` of the ramp, whose stored values begin at `first`.
inline DcmFileFormat slice(int z, const Tags& changes = {}, int first = 0, int frames = 1) {
    Tags tags{{DCM_SOPClassUID, UID_CTImageStorage},
              {DCM_SOPInstanceUID, fmt::format("1.2.{}.{}", first, z)},
              {DCM_SeriesInstanceUID, "1.2"},
              {DCM_InstanceNumber, std::to_string(first + 3 - z)},
              {DCM_ImagePositionPatient, position(z)},
              {DCM_ImageOrientationPatient, R"(1\0\0\0\0\-1)"},
              {DCM_PixelSpacing, R"(0.5\0.75)"},
              {DCM_PhotometricInterpretation, "MONOCHROME2"},
              {DCM_SamplesPerPixel, "1"},
              {DCM_Columns, "5"},
              {DCM_Rows, "4"},
              {DCM_BitsAllocated, "16"},
              {DCM_BitsStored, "16"},
              {DCM_HighBit, "15"},
              {DCM_PixelRepresentation, "0"}};
    tags.insert(tags.end(), changes.begin(), changes.end());
    DcmFileFormat file;
    for (const auto& [tag, value] : tags)
        file.getDataset()->putAndInsertString(tag, value.c_str());
    const auto samples =
        ramp<Uint16>(ByteOrder::little, first + z * ramp_slice, frames * ramp_slice);
    file.getDataset()->putAndInsertUint16Array(
        DCM_PixelData, reinterpret_cast<const Uint16*>(samples.data()), samples.size() / 2);
    return file;
}

inline Path save(DcmFileFormat file, const Path& path,
                 E_TransferSyntax syntax = EXS_LittleEndianExplicit) {
    DcmRLEEncoderRegistration::registerCodecs();
    DJEncoderRegistration::registerCodecs();
    // The cooked encoder of DCMTK 3.6.7 writes past its buffer when an image is this small.
    constexpr bool prefer_cooked = false;
    DJLSEncoderRegistration::registerCodecs(0, 0, 0, 0, prefer_cooked);
    REQUIRE(file.getDataset()->chooseRepresentation(syntax, nullptr).good());
    REQUIRE(file.saveFile(path.string().c_str(), syntax).good());
    return path;
}

/// File names and instance numbers both run against the positions.
inline void save_series(const Path& folder, const Tags& changes = {}, int first = 0,
                        E_TransferSyntax syntax = EXS_LittleEndianExplicit) {
    for (int z = 0; z < 3; ++z)
        save(slice(z, changes, first), folder / fmt::format("IM{}", first + 2 - z), syntax);
}

/// Sets tags in an item of a sequence, which is made if need be.
inline DcmItem& put_item(DcmItem& parent, const DcmTagKey& sequence, int index,
                         const Tags& tags = {}) {
    DcmItem* item = nullptr;
    REQUIRE(parent.findOrCreateSequenceItem(sequence, item, index).good());
    for (const auto& [tag, value] : tags)
        REQUIRE(item->putAndInsertString(tag, value.c_str()).good());
    return *item;
}

inline DcmItem& frame_group(DcmFileFormat& file, int frame) {
    return put_item(*file.getDataset(), DCM_PerFrameFunctionalGroupsSequence, frame);
}

inline void put_pixels(DcmFileFormat& file, std::string bytes) {
    bytes.resize(bytes.size() + bytes.size() % 2);
    file.getDataset()->putAndInsertUint8Array(
        DCM_PixelData, reinterpret_cast<const Uint8*>(bytes.data()), bytes.size());
}

} // namespace isomarch::test
