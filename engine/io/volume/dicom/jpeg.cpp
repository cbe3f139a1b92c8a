#include "engine/io/volume/dicom/jpeg.hpp"

#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>

namespace isomarch::io {
namespace {

constexpr int start_of_image = 0xffd8;

int word_at(std::string_view bytes, std::size_t offset) {
    return offset + 2 <= bytes.size() ? Uint8(bytes[offset]) << 8 | Uint8(bytes[offset + 1]) : 0;
}

bool is_frame_header(int marker) {
    constexpr int of_jpeg_ls = 0xfff7;
    return marker == of_jpeg_ls || (marker >> 4 == 0xffc && (marker == 0xffc0 || marker % 4 != 0));
}

/// Whether segments lead from the start of the image to a frame header of the right size.
bool is_sound(std::string_view stream, const DicomObject& image) {
    if (word_at(stream, 0) != start_of_image)
        return false;
    for (std::size_t at = 2;;) {
        const int marker = word_at(stream, at);
        if (is_frame_header(marker))
            return word_at(stream, at + 5) == image.rows &&
                   word_at(stream, at + 7) == image.columns;
        const bool has_no_length = marker >= 0xffd0 && marker <= 0xffd9;
        if (marker < 0xffc0 || has_no_length)
            return false;
        at += marker == 0xffff ? 1 : 2 + word_at(stream, at + 2); // 0xff may be padding.
    }
}

/// The pieces of compressed pixels. A frame may run on over several.
std::vector<std::string_view> fragments_of(DcmDataset& dataset) {
    auto* const data = dynamic_cast<DcmPixelData*>(find_pixels(dataset));
    E_TransferSyntax syntax = EXS_Unknown;
    const DcmRepresentationParameter* parameter = nullptr;
    DcmPixelSequence* items = nullptr;
    if (data)
        data->getOriginalRepresentationKey(syntax, parameter);
    if (data == nullptr || data->getEncapsulatedRepresentation(syntax, parameter, items).bad())
        return {};

    std::vector<std::string_view> fragments;
    for (std::size_t item = 1; item < items->card(); ++item) { // Item 0 is a table of offsets.
        DcmPixelItem* fragment = nullptr;
        Uint8* bytes = nullptr;
        const bool loaded = items->getItem(fragment, item).good() &&
                            fragment->getUint8Array(bytes).good() && bytes != nullptr;
        fragments.emplace_back(reinterpret_cast<const char*>(bytes),
                               loaded ? fragment->getLength() : 0);
    }
    return fragments;
}

} // namespace

void check_jpeg_headers(DcmDataset& dataset, const DicomObject& object) {
    if (dataset.getOriginalXfer() == EXS_RLELossless)
        return;
    for (bool is_first = true; const std::string_view fragment : fragments_of(dataset))
        if ((std::exchange(is_first, false) || word_at(fragment, 0) == start_of_image) &&
            !is_sound(fragment, object))
            fail(ErrorCode::bad_data, "it is corrupt: its pixels are no JPEG image of {} x {}",
                 object.columns, object.rows);
}

std::vector<std::string> jpeg_2000_streams(DcmDataset& dataset) {
    std::vector<std::string> streams;
    for (const std::string_view fragment : fragments_of(dataset)) {
        if (streams.empty() || fragment.starts_with(j2k_signature) ||
            fragment.starts_with(jp2_signature))
            streams.emplace_back();
        streams.back() += fragment;
    }
    return streams;
}

} // namespace isomarch::io
