#include "engine/io/volume/dicom_jpeg.hpp"

#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>

namespace isomarch::io {
namespace {

constexpr int start_of_image = 0xffd8;

int number_at(std::span<const Uint8> bytes, std::size_t offset) {
    return offset + 2 <= bytes.size() ? bytes[offset] << 8 | bytes[offset + 1] : 0;
}

bool is_frame_header(int marker) {
    constexpr int of_jpeg_ls = 0xfff7;
    return marker == of_jpeg_ls || (marker >> 4 == 0xffc && (marker == 0xffc0 || marker % 4 != 0));
}

/// Whether segments lead from the start of the image to a frame header of the right size.
bool is_sound(std::span<const Uint8> stream, const DicomImage& image) {
    if (number_at(stream, 0) != start_of_image)
        return false;
    for (std::size_t at = 2;;) {
        const int marker = number_at(stream, at);
        if (is_frame_header(marker))
            return number_at(stream, at + 5) == image.rows &&
                   number_at(stream, at + 7) == image.columns;
        const bool has_no_length = marker >= 0xffd0 && marker <= 0xffd9;
        if (marker < 0xffc0 || has_no_length)
            return false;
        at += marker == 0xffff ? 1 : 2 + number_at(stream, at + 2); // 0xff may be padding.
    }
}

} // namespace

void check_jpeg_headers(DcmElement& pixels, const DicomImage& image) {
    auto* const data = dynamic_cast<DcmPixelData*>(&pixels);
    E_TransferSyntax syntax = EXS_Unknown;
    const DcmRepresentationParameter* parameter = nullptr;
    DcmPixelSequence* fragments = nullptr;
    if (data)
        data->getOriginalRepresentationKey(syntax, parameter);
    if (data == nullptr || syntax == EXS_RLELossless ||
        data->getEncapsulatedRepresentation(syntax, parameter, fragments).bad())
        return;

    // Item 0 is a table of offsets, and a frame may run on over several fragments.
    for (std::size_t item = 1; item < fragments->card(); ++item) {
        DcmPixelItem* fragment = nullptr;
        Uint8* bytes = nullptr;
        const bool loaded = fragments->getItem(fragment, item).good() &&
                            fragment->getUint8Array(bytes).good() && bytes != nullptr;
        const std::span stream(bytes, loaded ? fragment->getLength() : 0);
        if ((item == 1 || number_at(stream, 0) == start_of_image) && !is_sound(stream, image))
            fail(ErrorCode::bad_data, "it is corrupt: its pixels are no JPEG image of {} x {}",
                 image.columns, image.rows);
    }
}

} // namespace isomarch::io
