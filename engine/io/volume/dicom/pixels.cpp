#include "engine/io/volume/dicom/pixels.hpp"

#include "engine/core/volume/level.hpp"
#include "engine/core/volume/samples.hpp"
#include "engine/io/files/text.hpp"
#include "engine/io/volume/common/decode.hpp"
#include "engine/io/volume/dicom/jpeg.hpp"

#include <dcmtk/dcmdata/dccodec.h>

namespace isomarch::io {
namespace {

bool has_compressed_pixels(const DcmXfer& transfer) {
#if OFFIS_DCMTK_VERSION_NUMBER >= 369
    return transfer.usesEncapsulatedFormat();
#else
    return transfer.isEncapsulated();
#endif
}

bool is_jpeg_2000(E_TransferSyntax syntax) {
    return syntax == EXS_JPEG2000LosslessOnly || syntax == EXS_JPEG2000;
}

std::optional<SampleType> pixel_type(DcmDataset& dataset) {
    if (!dataset.tagExists(DCM_PixelData))
        return dataset.tagExists(DCM_FloatPixelData) ? SampleType::float32 : SampleType::float64;
    const DicomTags tags{&dataset};
    const int bits = tags.whole(DCM_BitsAllocated);
    if (bits == 1)
        return SampleType::boolean;
    const bool is_signed = tags.whole(DCM_PixelRepresentation) != 0;
    return bits > 32 ? std::nullopt
                     : sample_type_named(fmt::format("{}int{}", is_signed ? "" : "u", bits));
}

std::string find_obstacle(DcmDataset& dataset, std::optional<SampleType> type) {
    const DicomTags tags{&dataset};
    const E_TransferSyntax syntax = dataset.getOriginalXfer();
    const DcmXfer transfer(syntax);
    if (is_jpeg_2000(syntax) && !ISOMARCH_WITH_JPEG2000)
        return "this build cannot read JPEG 2000; install OpenJPEG and build with "
               "-DISOMARCH_WITH_JPEG2000=ON";
    const bool has_codec =
        is_jpeg_2000(syntax) || DcmCodecList::canChangeCoding(syntax, EXS_LittleEndianExplicit);
    if (has_compressed_pixels(transfer) && (!has_codec || !type || is_floating(*type) ||
                                            (type == SampleType::boolean && !is_jpeg_2000(syntax))))
        return fmt::format("its pixels are compressed as {}, which cannot be decoded here; "
                           "decompress the files first, for instance with `gdcmconv --raw`",
                           transfer.getXferName());
    if (tags.text(DCM_ImageType).find("MOSAIC") != std::string::npos)
        return "it is a mosaic of many slices; convert the series with dcm2niix";
    if (!type)
        return fmt::format("its samples take {} bits; only 1, 8, 16 and 32 are read",
                           tags.whole(DCM_BitsAllocated));
    if (size_of(*type) == 4 && !is_floating(*type) && syntax == EXS_BigEndianExplicit)
        return "its samples are 32-bit and big-endian, whose byte order programs disagree on";
    return {};
}

/// Drops the bits that are allocated but not stored, where overlays or noise may lie.
void keep_stored_bits(Bytes& bytes, SampleType type, int stored, int high_bit) {
    visit_type(type, [&]<typename T>(T) {
        if constexpr (std::is_integral_v<T>) {
            constexpr int bits = 8 * sizeof(T);
            if (stored < 1 || stored > high_bit + 1 || high_bit >= bits)
                fail(ErrorCode::bad_data, "{} stored bits up to bit {} do not fit {}", stored,
                     high_bit, name(type));
            for (T& sample :
                 std::span(reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)))
                sample = T(T(sample << (bits - 1 - high_bit)) >> (bits - stored));
        }
    });
}

Bytes pixel_bytes(DcmDataset& dataset, std::uint64_t offset, std::uint64_t count) {
    Bytes bytes(count);
    check_dcmtk(find_pixels(dataset)->getPartialValue(bytes.data(), Uint32(offset), Uint32(count),
                                                      nullptr, EBO_LittleEndian));
    return bytes;
}

/// The lowest bit of a byte comes first, and a frame may begin within one.
Bytes read_bit_frame(DcmDataset& dataset, std::uint64_t frame, std::uint64_t count) {
    const std::uint64_t skipped = frame * count % 8;
    const Bytes packed = pixel_bytes(dataset, frame * count / 8, (skipped + count + 7) / 8);
    Bytes samples(packed.size() * 8);
    for (std::size_t byte = 0; byte < packed.size(); ++byte)
        for (std::size_t bit = 0; bit < 8 && packed[byte] != std::byte{0}; ++bit)
            samples[8 * byte + bit] = packed[byte] >> bit & std::byte{1};
    samples.erase(samples.begin(), samples.begin() + std::ptrdiff_t(skipped));
    return samples;
}

} // namespace

void describe_pixels(DcmDataset& dataset, DicomObject& object) {
    const DicomTags tags{&dataset};
    const std::optional<SampleType> type = pixel_type(dataset);
    object.columns = axis_length(tags.whole(DCM_Columns));
    object.rows = axis_length(tags.whole(DCM_Rows));
    object.channels = axis_length(tags.whole(DCM_SamplesPerPixel, 1));
    object.type = type.value_or(SampleType::boolean);
    object.is_compressed = has_compressed_pixels(dataset.getOriginalXfer());
    object.obstacle = find_obstacle(dataset, type);
    if (const auto value = to_number<int>(tags.text(DCM_PixelPaddingValue)))
        object.padding = {*value, tags.whole(DCM_PixelPaddingRangeLimit, *value)};
}

void check_pixel_backing(DcmDataset& dataset, const DicomObject& object, int frames) {
    std::uint64_t needed = checked_product(
        byte_count({object.columns, object.rows, object.channels}, object.type), frames);
    if (object.type == SampleType::boolean)
        needed = (needed + 7) / 8;
    const std::uint64_t room = object.is_compressed ? object.file.size * max_codec_ratio
                                                    : find_pixels(dataset)->getLength();
    if ((needed > room && object.obstacle.empty()) || std::uint64_t(frames) > object.file.size / 2)
        fail(ErrorCode::bad_data, "truncated: it is too small for {} images of {} x {}", frames,
             object.columns, object.rows);
    if (needed >> 32 != 0 && object.obstacle.empty())
        fail(ErrorCode::too_large, "its pixels would decompress to more than DICOM's 4 GiB");
}

void DicomPixels::open(const std::shared_ptr<const DicomObject>& object) {
    object_.reset();
    streams_.clear();
    file_ = object->file.parse();
    DcmDataset& dataset = *file_->getDataset();
    if (!find_pixels(dataset))
        fail(ErrorCode::bad_data, "it has lost its pixels since it was opened");
    if (is_jpeg_2000(dataset.getOriginalXfer())) {
        streams_ = jpeg_2000_streams(dataset);
    } else if (object->is_compressed) {
        check_jpeg_headers(dataset, *object);
        check_dcmtk(dataset.chooseRepresentation(EXS_LittleEndianExplicit, nullptr));
    }
    object_ = object;
}

Bytes DicomPixels::read(const DicomImage& image, int channel, const Region& box) {
    if (image.object != object_)
        open(image.object);
    const DicomObject& object = *object_;
    DcmDataset& dataset = *file_->getDataset();
    const DicomTags tags{&dataset};
#if ISOMARCH_WITH_JPEG2000
    if (is_jpeg_2000(dataset.getOriginalXfer())) {
        if (image.frame >= std::ssize(streams_))
            fail(ErrorCode::bad_data, "truncated: it has only {} JPEG 2000 images",
                 streams_.size());
        auto [bytes, precision] = decode_jpeg_2000(streams_[image.frame], object, channel, box);
        keep_stored_bits(bytes, object.type, precision, precision - 1);
        return bytes;
    }
#endif

    std::vector<Axis> axes{{Role::x, object.columns}, {Role::y, object.rows}};
    axes.insert(tags.whole(DCM_PlanarConfiguration) == 0 ? axes.begin() : axes.end(),
                {Role::channel, object.channels});
    const Layout layout = lay_out(axes, object.type, {.channel = channel});
    if (object.type == SampleType::boolean)
        return gather(layout, box, read_bit_frame(dataset, image.frame, layout.array_size));
    Bytes bytes = gather(layout, box,
                         pixel_bytes(dataset, image.frame * layout.array_size, layout.array_size));
    to_native(bytes, object.type, ByteOrder::little);
    const int stored = tags.whole(DCM_BitsStored, tags.whole(DCM_BitsAllocated));
    keep_stored_bits(bytes, object.type, stored, tags.whole(DCM_HighBit, stored - 1));
    return bytes;
}

} // namespace isomarch::io
